package harmless

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/edit"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/source"
)

// MissesFailures is the objection of CoversEveryFailure.
const MissesFailures edit.Reason = "whether a failure gets to the return would depend on more than the error"

// CoversEveryFailure objects unless the error alone decides whether a failure is picked up, and
// nothing but another error leaves the function between there and the return.
func CoversEveryFailure(r Return) edit.Reason {
	call := r.loss.Carrier.Syntax()
	_, body := source.Func(source.Path(r.pass, call))
	covers, from := true, call.Pos()
	for _, n := range source.Path(r.pass, call) {
		switch n.(type) {
		case *ast.ForStmt, *ast.RangeStmt: // a later round may leave with errors gathered
			if r.Taken < n.End() && n.End() <= r.At {
				from = n.Pos()
			}
		}
	}
	ast.PreorderStack(body, nil, func(n ast.Node, stack []ast.Node) bool {
		if _, literal := n.(*ast.FuncLit); literal || n.End() <= from || n.Pos() >= r.At {
			return false
		}
		switch n := n.(type) {
		case *ast.IfStmt:
			if n.Cond.End() > call.Pos() && n.Cond.End() < r.Taken && r.Taken < n.End() {
				covers = covers && r.isOnErrorAlone(n.Cond)
			}
		case *ast.CaseClause:
			if choice := stack[len(stack)-1]; n.Pos() > call.Pos() && n.Pos() < r.Taken && r.Taken < choice.End() {
				covers = covers && r.allOnErrorAlone(n.List)
			}
		case *ast.ReturnStmt, *ast.BranchStmt:
			covers = covers && (source.Contains(n, call) || r.Existing && n.End() == r.At || !r.loses(n, stack))
		}
		return true
	})
	if !covers {
		return MissesFailures
	}
	return ""
}

// loses reports whether a failure may take a return or a jump, and so miss what the fix adds.
func (r Return) loses(exit ast.Node, stack []ast.Node) bool {
	goal := r.At
	if r.loss.Carrier.Syntax().End() < exit.Pos() && exit.End() < r.Taken {
		goal = r.Taken
	}
	switch exit := exit.(type) {
	case *ast.ReturnStmt:
		if n := len(exit.Results); n > 0 && !r.pass.TypesInfo.Types[exit.Results[n-1]].IsNil() && r.isUnderErrorTest(stack, goal) {
			return false
		}
	case *ast.BranchStmt:
		if target := jumpTarget(exit, stack); exit.End() == r.Taken || target != nil && target.End() <= goal {
			return false
		}
	}
	if goal != r.Taken {
		return true
	}
	// An arm for one kind of error, or for none, leaves on purpose.
	for i, n := range stack {
		switch n := n.(type) {
		case *ast.IfStmt:
			if arm := append(stack, exit)[i+1]; n.Cond.End() > r.loss.Carrier.Syntax().Pos() && arm.End() <= goal {
				return !r.isOnErrorAlone(n.Cond)
			}
		case *ast.CaseClause:
			if n.Pos() > r.loss.Carrier.Syntax().Pos() && n.End() <= goal {
				return !r.allOnErrorAlone(n.List)
			}
		}
	}
	return true
}

// isUnderErrorTest reports whether the nearest if compares some error with nil, so that a return there fails.
func (r Return) isUnderErrorTest(stack []ast.Node, goal token.Pos) bool {
	branch, ok := stack[max(len(stack)-2, 0)].(*ast.IfStmt)
	if !ok || branch.End() > goal {
		return false
	}
	for n := range ast.Preorder(branch.Cond) {
		if test, ok := n.(*ast.BinaryExpr); ok && test.Op == token.NEQ && model.IsError(r.pass.TypesInfo.TypeOf(test.X)) {
			return true
		}
	}
	return false
}

// jumpTarget returns the statement that a break or continue stays within, or nil.
func jumpTarget(jump *ast.BranchStmt, stack []ast.Node) ast.Node {
	for _, n := range slices.Backward(stack) {
		switch n := n.(type) {
		case *ast.LabeledStmt:
			if jump.Label != nil && jump.Tok != token.GOTO && n.Label.Name == jump.Label.Name {
				return n
			}
		case *ast.ForStmt, *ast.RangeStmt:
			if jump.Label == nil {
				return n
			}
		case *ast.SwitchStmt, *ast.TypeSwitchStmt, *ast.SelectStmt:
			if jump.Label == nil && jump.Tok != token.CONTINUE {
				return n
			}
		}
	}
	return nil
}

func (r Return) allOnErrorAlone(conds []ast.Expr) bool {
	return !slices.ContainsFunc(conds, func(cond ast.Expr) bool { return !r.isOnErrorAlone(cond) })
}

// isOnErrorAlone reports whether each part of a condition looks at the error, and at no other variable but a sentinel.
func (r Return) isOnErrorAlone(cond ast.Expr) bool {
	switch cond := ast.Unparen(cond).(type) {
	case *ast.UnaryExpr:
		return r.isOnErrorAlone(cond.X)
	case *ast.BinaryExpr:
		if cond.Op == token.LAND || cond.Op == token.LOR {
			return r.isOnErrorAlone(cond.X) && r.isOnErrorAlone(cond.Y)
		}
	}
	looks, strays := false, false
	ast.Inspect(cond, func(n ast.Node) bool {
		if n != nil && r.IsError != nil && r.IsError(n) {
			looks = true
			return false
		}
		if id, ok := n.(*ast.Ident); ok {
			v, variable := r.pass.TypesInfo.Uses[id].(*types.Var)
			strays = strays || variable && (v.Kind() != types.PackageVar || !model.IsError(v.Type()))
		}
		return true
	})
	return looks && !strays
}
