package cancelfix

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/edit"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/mir"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/source"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/testexec"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/valueflow"
)

// A heldCancel is a cancel or channel under a name that teardown can use.
type heldCancel struct {
	edit.Name
	holder *mir.Node
	ends   *testexec.Lifetime
}

func (e *editor) cancelAt(c lateRun, at anchor) heldCancel {
	for _, l := range c.run.Lifetimes() {
		for _, holder := range c.stop.Holders(l, at.Trace) {
			if name, ok := edit.NameAt(e.pass, e.g, holder, at.stmt.Pos()); ok && !types.IsInterface(name.Var.Type()) && e.mayEnd(c, l, at.Trace) {
				return heldCancel{name, holder, l}
			}
		}
	}
	return heldCancel{}
}

// mayBeNil reports whether teardown can be reached with the cancel unset: after a failed set-up, or by another test.
func (e *editor) mayBeNil(held heldCancel, stop anchor) bool {
	if slices.ContainsFunc(held.ends.Cancels, func(t *testexec.Trace) bool { return t.Node.Func() == stop.Node.Func() && t.Node.Block.Index == 0 }) {
		return false // it calls the cancel unchecked already
	}
	if held.Var.Kind() == types.ParamVar {
		return slices.ContainsFunc(e.g.Origins(held.holder, nil), func(o valueflow.Origin) bool {
			return o.Node.Op != mir.Result && o.Node.Op != mir.MakeChan
		})
	}
	if e.isSetAtDeclaration(held.Var) {
		return false
	}
	env, made := stop.of.Env, held.ends.Made
	if before := made.Beside(stop.Trace); before != nil && before.Node.ID < stop.Node.ID && isUnconditional(made, before) {
		return false
	}
	if started := env.Start.Beside(made); started != nil {
		return env.Precedes(held.ends) || made.Node.Block.Index != 0 && made.Node.Block != started.Node.Block
	}
	return env.Precedes(held.ends) || made.Node.Block.Index != 0 || made.CallWith(model.SpecHook) == nil
}

// isUnconditional reports whether a step of a trace leads to its end by no branch but that on an error.
func isUnconditional(t, from *testexec.Trace) bool {
	for ; t != from.Up; t = t.Up {
		for block := t.Node.Block; block.Index > 0; block = earliest(block.Preds) {
			if pred := earliest(block.Preds); len(pred.Succs) > 1 && !pred.OnError {
				return false
			}
		}
	}
	return true
}

func earliest(blocks []*mir.Block) *mir.Block {
	return slices.MinFunc(blocks, func(a, b *mir.Block) int { return a.Index - b.Index })
}

// isSetAtDeclaration reports whether a variable has one value, which a defer can take at once.
func (e *editor) isSetAtDeclaration(v *types.Var) bool {
	if v.IsField() || v.Kind() == types.ParamVar {
		return !v.IsField()
	}
	path := source.Path(e.pass, &ast.Ident{NamePos: v.Pos(), Name: v.Name()})
	spec, declared := path[1].(*ast.ValueSpec)
	return (!declared || len(spec.Values) > 0) && source.Assignments(e.pass, v) == 1
}

// deadCancels returns the statements that end a lifetime behind an anchor in its function, and
// for a channel its deferred close too. all tells whether there are no others.
func (e *editor) deadCancels(l *testexec.Lifetime, stop anchor) (dead []ast.Stmt, all bool) {
	for _, cancel := range l.Cancels {
		a, ok := e.anchorAt(cancel, nowhere)
		if !ok {
			continue
		}
		stmt := e.withNilCheck(a)
		if (e.isPlainCall(a) && e.isBehind(stmt, stop) || isDeferredRightBefore(a, stop) || l.IsChannel() && isClose(a)) && !slices.Contains(dead, stmt) {
			dead = append(dead, stmt)
		}
	}
	if !l.IsChannel() {
		return dead, true
	}
	closes := slices.DeleteFunc(e.g.Uses(l.Made.Node, func(u valueflow.Use) ([]*mir.Node, bool) { return nil, u.Node.Op == mir.Narrow }),
		func(u valueflow.Use) bool { return u.Node.Op == mir.Narrow || u.Node.Op == mir.Receive })
	return dead, len(closes) == len(dead)
}

// withNilCheck returns the anchor's statement, or the one around it in `if cancel != nil { cancel() }`.
func (e *editor) withNilCheck(a anchor) ast.Stmt {
	branch, ok := a.path[min(2, len(a.path)-1)].(*ast.IfStmt)
	if !ok || branch.Init != nil || branch.Else != nil || len(branch.Body.List) != 1 || e.HasComments(branch) {
		return a.stmt
	}
	call, _ := e.g.Syntax(a.Node).(*ast.CallExpr)
	if call == nil || !slices.ContainsFunc(append([]ast.Expr{call.Fun}, call.Args...), func(used ast.Expr) bool {
		return types.ExprString(branch.Cond) == types.ExprString(used)+" != nil"
	}) {
		return a.stmt
	}
	return branch
}

// isDeferredRightBefore reports whether nothing stands between two defers, so that the first can move behind the second:
//
//	defer cancel()
//	defer env.Stop()
func isDeferredRightBefore(a, stop anchor) bool {
	list := source.Statements(stop.path[1])
	i := slices.Index(list, a.stmt)
	return a.Node.Op == mir.Defer && stop.Node.Op == mir.Defer && i >= 0 && i+1 < len(list) && list[i+1] == stop.stmt
}

func isClose(a anchor) bool {
	switch a.stmt.(type) {
	case *ast.ExprStmt, *ast.DeferStmt:
		return a.Node.Does(model.CloseChannel)
	}
	return false
}
