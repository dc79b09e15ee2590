package harmless

import (
	"cmp"
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/types/typeutil"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/edit"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/source"
)

// An aftermath is what one function does once a call has given the error of an ended context.
type aftermath struct {
	handling
	signature *ast.FuncType
	outermost bool         // the function may end without the error
	err       *types.Var   // holds the error
	others    []*types.Var // hold the call's other results, which may be nil beside it
	returned  bool
	why       edit.Reason
}

// aftermathOf reads the function around the call at the head of a path.
func aftermathOf(h handling, path []ast.Node, outermost bool) (returned bool, why edit.Reason) {
	a, pass := &aftermath{handling: h, outermost: outermost}, h.pass
	a.signature, _ = source.Func(path)
	for a.wraps(path[1]) {
		path = path[1:]
	}
	switch user := path[1].(type) {
	case *ast.ReturnStmt:
		return true, ""
	case *ast.AssignStmt, *ast.ValueSpec:
		last := 0
		if results, ok := pass.TypesInfo.TypeOf(path[0].(ast.Expr)).(*types.Tuple); ok {
			last = results.Len() - 1
		}
		target, ok := source.AssignedTo(pass, path[0], last).(*ast.Ident)
		if !ok {
			return false, TakenForTimeout
		}
		a.err = source.Denotes(pass, target)
		for i := range last {
			a.others = append(a.others, source.Denotes(pass, source.AssignedTo(pass, path[0], i)))
		}
	case *ast.ExprStmt:
	default:
		if call, ok := user.(*ast.CallExpr); !ok || !callOnlyTells(pass, call) {
			return false, TakenForTimeout
		}
	}
	a.runOn(path)
	return a.returned, a.why
}

// wraps reports whether an expression gives an error that holds its operand.
func (a *aftermath) wraps(n ast.Node) bool {
	call, ok := n.(*ast.CallExpr)
	_, bracketed := n.(*ast.ParenExpr)
	return bracketed || ok && (a.does(call).Has(model.Wraps, model.Aggregates, model.Formats, model.DropsNotFound) ||
		a.isQuietHelper(call) && a.flow.KeepsFailure(a.site(call)))
}

func (a *aftermath) does(call *ast.CallExpr) model.Effects {
	return model.Of(model.SymbolOf(typeutil.Callee(a.pass.TypesInfo, call)))
}

// runOn follows what runs after the head of a path, up to the end of its function.
func (a *aftermath) runOn(path []ast.Node) {
	for i := 1; ; i++ {
		goesOn := true
		switch n := path[i].(type) {
		case *ast.IfStmt:
			goesOn = n.Init != path[i-1] || a.branch(n)
		case *ast.SwitchStmt:
			goesOn = n.Init != path[i-1] || a.cases(n)
		case *ast.ForStmt, *ast.RangeStmt:
			goesOn = a.object(interruptionLost)
		case *ast.FuncDecl, *ast.FuncLit:
			a.ends(nil)
			return
		case *ast.BlockStmt, *ast.CaseClause, *ast.CommClause:
			list := source.Statements(n)
			if stmt, _ := source.Statement(path[i-1:]); stmt == path[i-1] {
				goesOn = a.run(list[slices.Index(list, stmt)+1:]...)
			}
		}
		if !goesOn {
			return
		}
	}
}

// run reports whether execution may go on behind the statements.
func (a *aftermath) run(list ...ast.Stmt) bool {
	for _, stmt := range list {
		goesOn := true
		switch stmt := stmt.(type) {
		case nil:
		case *ast.BlockStmt:
			goesOn = a.run(stmt.List...)
		case *ast.IfStmt:
			goesOn = a.run(stmt.Init) && a.branch(stmt)
		case *ast.SwitchStmt:
			goesOn = a.run(stmt.Init) && a.cases(stmt)
		case *ast.ReturnStmt:
			goesOn = a.ends(stmt)
		case *ast.BranchStmt:
			goesOn = a.object(interruptionLost)
		default:
			goesOn = a.tolerates(stmt) || a.object(TakenForTimeout)
		}
		if !goesOn {
			return false
		}
	}
	return true
}

// tolerates reports whether code may run on the error, and reaches through none of the other results.
func (a *aftermath) tolerates(code ast.Node) bool {
	for n := range ast.Preorder(code) {
		var operand ast.Expr
		switch n := n.(type) {
		case *ast.SelectorExpr:
			operand = n.X
		case *ast.StarExpr:
			operand = n.X
		case *ast.IndexExpr:
			operand = n.X
		}
		if v := source.Denotes(a.pass, operand); v != nil && slices.Contains(a.others, v) {
			if _, byValue := v.Type().Underlying().(*types.Struct); !byValue {
				a.why = cmp.Or(a.why, InventsResult)
				return false
			}
		}
	}
	return a.allows(code)
}

func (a *aftermath) object(why edit.Reason) bool {
	if a.err == nil || a.err.Name() == "_" {
		why = interruptionLost
	}
	a.why = cmp.Or(a.why, why)
	return false
}

// ends judges a return, or for nil the end of the function's body.
func (a *aftermath) ends(ret *ast.ReturnStmt) bool {
	has := func(wanted func(types.Type) bool) bool {
		return ret != nil && slices.ContainsFunc(ret.Results, func(e ast.Expr) bool { return wanted(a.pass.TypesInfo.TypeOf(e)) })
	}
	switch {
	case ret != nil && !a.tolerates(ret):
		a.object(TakenForTimeout)
	case has(model.IsError), ret != nil && len(ret.Results) == 0 && a.err != nil && a.err == namedError(a.pass, a.signature):
		a.returned = true
	case !a.outermost:
		a.object(interruptionLost)
	}
	return false
}

func (a *aftermath) branch(n *ast.IfStmt) bool {
	verdict := a.decide(n.Cond)
	if verdict.asksKind {
		return a.object(TakenForTimeout)
	}
	taken := verdict.mayHold && a.run(n.Body)
	return verdict.mayFail && a.run(n.Else) || taken
}

func (a *aftermath) cases(n *ast.SwitchStmt) bool {
	if n.Tag != nil {
		return a.object(TakenForTimeout)
	}
	var otherwise []ast.Stmt
	goesOn := false
	for _, stmt := range n.Body.List {
		clause := stmt.(*ast.CaseClause)
		if clause.List == nil {
			otherwise = clause.Body
		}
		for _, cond := range clause.List {
			verdict := a.decide(cond)
			if verdict.asksKind {
				return a.object(TakenForTimeout)
			}
			if goesOn = verdict.mayHold && a.run(clause.Body...) || goesOn; !verdict.mayFail {
				return goesOn
			}
		}
	}
	return a.run(otherwise...) || goesOn
}

// A conditionVerdict is how a condition can come out for the error of an ended context.
type conditionVerdict struct {
	mayHold, mayFail bool
	asksKind         bool // it may tell a timeout from other errors, or does work of its own
}

func (a *aftermath) decide(cond ast.Expr) conditionVerdict {
	isErr := func(e ast.Expr) bool { return a.err != nil && source.Denotes(a.pass, e) == a.err }
	switch cond := ast.Unparen(cond).(type) {
	case *ast.UnaryExpr:
		v := a.decide(cond.X)
		return conditionVerdict{v.mayFail, v.mayHold, v.asksKind}
	case *ast.BinaryExpr:
		x, y := a.decide(cond.X), a.decide(cond.Y)
		switch {
		case cond.Op == token.LAND:
			return conditionVerdict{x.mayHold && y.mayHold, x.mayFail || y.mayFail, x.asksKind || x.mayHold && y.asksKind}
		case cond.Op == token.LOR:
			return conditionVerdict{x.mayHold || y.mayHold, x.mayFail && y.mayFail, x.asksKind || x.mayFail && y.asksKind}
		case isErr(cond.X) && a.pass.TypesInfo.Types[cond.Y].IsNil(), isErr(cond.Y) && a.pass.TypesInfo.Types[cond.X].IsNil():
			return conditionVerdict{mayHold: cond.Op == token.NEQ, mayFail: cond.Op == token.EQL}
		}
	case *ast.CallExpr:
		if a.does(cond).Has(model.TestsNotFound, model.TestsOtherKind) && isErr(cond.Args[0]) {
			return conditionVerdict{mayFail: true}
		}
	}
	return conditionVerdict{true, true, a.err != nil && edit.UsedElsewhere(a.pass, a.err, cond) || !a.tolerates(cond)}
}
