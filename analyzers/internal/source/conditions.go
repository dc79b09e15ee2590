package source

import (
	"go/ast"
	"go/token"
	"iter"

	"golang.org/x/tools/go/analysis"
)

// Conditions yields the operands of conditions whose value is known at the start of a path, within its function:
//
//	if a && !b { here }         // a is true, b is false
//	if a || !b { return }; here // a is false, b is true
//	switch { case a: here }     // a is true
func Conditions(path []ast.Node) iter.Seq2[ast.Expr, bool] {
	return func(yield func(ast.Expr, bool) bool) {
		for i := 1; i < len(path); i++ {
			switch n := path[i].(type) {
			case *ast.FuncLit:
				return
			case *ast.IfStmt:
				if (path[i-1] == n.Body || path[i-1] == n.Else) && !operands(n.Cond, path[i-1] == n.Body, yield) {
					return
				}
			case *ast.CaseClause:
				choice, ok := path[i+2].(*ast.SwitchStmt)
				if ok && choice.Tag == nil && len(n.List) == 1 && path[i-1] != n.List[0] && !operands(n.List[0], true, yield) {
					return
				}
			}
			for _, stmt := range Statements(path[i]) {
				branch, ok := stmt.(*ast.IfStmt)
				if ok && branch.End() <= path[0].Pos() && endsInReturn(branch.Body) && !operands(branch.Cond, false, yield) {
					return
				}
			}
		}
	}
}

func operands(cond ast.Expr, holds bool, yield func(ast.Expr, bool) bool) bool {
	switch e := ast.Unparen(cond).(type) {
	case *ast.UnaryExpr:
		if e.Op == token.NOT {
			return operands(e.X, !holds, yield)
		}
	case *ast.BinaryExpr:
		if e.Op == token.LAND && holds || e.Op == token.LOR && !holds {
			return operands(e.X, holds, yield) && operands(e.Y, holds, yield)
		}
	}
	return yield(ast.Unparen(cond), holds)
}

// NilTest returns the x of `x == nil`, for which isNil is true, or of `x != nil`. Otherwise it returns nil.
func NilTest(pass *analysis.Pass, n ast.Node) (x ast.Expr, isNil bool) {
	test, ok := n.(*ast.BinaryExpr)
	switch {
	case ok && pass.TypesInfo.Types[test.Y].IsNil():
		return test.X, test.Op == token.EQL
	case ok && pass.TypesInfo.Types[test.X].IsNil():
		return test.Y, test.Op == token.EQL
	}
	return nil, false
}

func endsInReturn(block *ast.BlockStmt) bool {
	_, returns := Terminator(block.List).(*ast.ReturnStmt)
	return returns
}
