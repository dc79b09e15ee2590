package harmless

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/edit"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/source"
)

// NilChecks returns the condition under which a statement ahead of another can use a name such as
// r.cancel: "r != nil && r.cancel != nil". It holds the checks that the code makes elsewhere, of the
// name in the whole package and of its holder in the function, and not those that are in force there.
// With mayBeNil the name is checked even if nothing else does.
func NilChecks(pass *analysis.Pass, name edit.Name, at ast.Stmt, mayBeNil bool) string {
	path := source.Path(pass, at)
	_, body := source.Func(path)
	var checks []string
	if holder, _, isField := strings.Cut(name.Text, "."); isField {
		v, _ := edit.Lookup(pass, at.Pos(), holder).(*types.Var)
		isInFunction := func(test *ast.BinaryExpr) bool { return source.Contains(body, test) }
		if tests := nilTests(pass)[v]; slices.ContainsFunc(tests, isInFunction) && !isChecked(path, tests) {
			checks = append(checks, holder+" != nil")
		}
	}
	if tests := nilTests(pass)[name.Var.Origin()]; (mayBeNil || len(tests) > 0) && !isChecked(path, tests) {
		checks = append(checks, name.Text+" != nil")
	}
	return strings.Join(checks, " && ")
}

// UnderNilChecks returns a statement under the condition that NilChecks gives.
func UnderNilChecks(checks, statement string) string {
	if checks == "" {
		return statement
	}
	return "if " + checks + " {\n\t" + statement + "\n}"
}

// nilTests returns the package's comparisons of a variable or field with nil.
func nilTests(pass *analysis.Pass) map[*types.Var][]*ast.BinaryExpr {
	type question struct{}
	return source.Remembered(pass, question{}, func() map[*types.Var][]*ast.BinaryExpr {
		tests := map[*types.Var][]*ast.BinaryExpr{}
		for _, file := range pass.Files {
			for n := range ast.Preorder(file) {
				test, ok := n.(*ast.BinaryExpr)
				if !ok {
					continue
				}
				for _, sides := range [][2]ast.Expr{{test.X, test.Y}, {test.Y, test.X}} {
					v := placeOf(pass, sides[0])
					if v != nil && pass.TypesInfo.Types[sides[1]].IsNil() && source.InTestFile(pass.Fset, v.Pos()) == source.InTestFile(pass.Fset, n.Pos()) {
						tests[v.Origin()] = append(tests[v.Origin()], test)
					}
				}
			}
		}
		return tests
	})
}

// isChecked reports whether one of the tests keeps nil from the start of a path:
//
//	if v != nil && … { here }
//	if v == nil || … { return }; here
func isChecked(path []ast.Node, tests []*ast.BinaryExpr) bool {
	for i := 1; i < len(path); i++ {
		if branch, ok := path[i].(*ast.IfStmt); ok && path[i-1] == branch.Body && isOperand(branch.Cond, token.LAND, token.NEQ, tests) {
			return true
		}
		for _, stmt := range source.Statements(path[i]) {
			branch, ok := stmt.(*ast.IfStmt)
			if ok && branch.End() <= path[0].Pos() && endsInReturn(branch.Body) && isOperand(branch.Cond, token.LOR, token.EQL, tests) {
				return true
			}
		}
	}
	return false
}

// isOperand reports whether a chain of one logical operator holds one of the tests, with the given comparison.
func isOperand(cond ast.Expr, chain, comparison token.Token, tests []*ast.BinaryExpr) bool {
	e, ok := ast.Unparen(cond).(*ast.BinaryExpr)
	if ok && e.Op == chain {
		return isOperand(e.X, chain, comparison, tests) || isOperand(e.Y, chain, comparison, tests)
	}
	return ok && e.Op == comparison && slices.Contains(tests, e)
}

func endsInReturn(block *ast.BlockStmt) bool {
	if len(block.List) == 0 {
		return false
	}
	_, returns := block.List[len(block.List)-1].(*ast.ReturnStmt)
	return returns
}
