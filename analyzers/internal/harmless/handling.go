package harmless

import (
	"go/ast"
	"go/types"
	"iter"
	"slices"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/types/typeutil"
	"honnef.co/go/tools/go/ir"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/callgraph"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/errflow"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/mir"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/source"
)

// A handling tells what code may do with the error of an ended context. It may log, wrap and return
// it, by helpers too. Code that gets such an error from a write today may also note it in a status, on
// that same context, since that request is never sent.
type handling struct {
	pass *analysis.Pass
	flow *errflow.Tracer
	// expected means that a shutdown brings such an error here already, so that it says nothing of the wait.
	expected bool
	noted    *bool // a status has been changed on the way
}

func newHandling(pass *analysis.Pass) handling {
	return handling{pass: pass, flow: errflow.Of(pass).NewTracer(pass, func(ir.Instruction) errflow.Mark { return 0 }), noted: new(bool)}
}

// allows reports whether code does nothing else.
func (h handling) allows(code ast.Node) bool {
	for n := range acts(h.pass, code) {
		switch {
		case h.isQuietHelper(n), h.buildsNote(n):
		case h.expected && h.notesStatus(n):
			*h.noted = true
		default:
			return false
		}
	}
	return true
}

func (h handling) site(n ast.Node) *callgraph.Site {
	type question struct{}
	return source.Remembered(h.pass, question{}, func() map[ast.Node]*callgraph.Site {
		sites := map[ast.Node]*callgraph.Site{}
		for call := range h.flow.AllCalls {
			sites[call.Syntax()] = call
		}
		return sites
	})[n]
}

// escaping holds the ways to act that no context stops.
var escaping = model.SetOf(model.IgnoresContext, model.RootContext, model.Exit, model.Abort, model.BeginsExit)

// isQuietHelper reports whether a call runs a function that changes nothing, and returns any error that it is given.
func (h handling) isQuietHelper(n ast.Node) bool {
	call := h.site(n)
	if call == nil || !h.flow.Sees(call) && !errflow.IsFunction(call) {
		return false
	}
	does := h.flow.Runs(call)
	return !isWork(does) && !does.Meets(escaping) && (!errflow.IsGivenError(call) || call.Common().Signature().Results().Len() == 0 || h.flow.KeepsFailure(call))
}

// notesStatus reports whether a statement or call sets an object's status in memory, or writes it on the function's context.
func (h handling) notesStatus(n ast.Node) bool {
	if assignment, ok := n.(*ast.AssignStmt); ok {
		return !slices.ContainsFunc(assignment.Lhs, func(target ast.Expr) bool {
			return stateIn(h.pass, target) != nil && !model.InStatus(types.ExprString(target))
		})
	}
	call := h.site(n)
	if call == nil {
		return false
	}
	switch does := h.flow.Runs(call); {
	case does.Meets(escaping), does.Meets(model.Deleting), does.Has(model.Create):
		return false
	case does.Has(model.UpdateStatus):
		return takesOwnContext(h.pass, call.Syntax())
	default:
		return does.Has(model.SetsStatus) && !isWork(does.Without(model.SetsStatus))
	}
}

// buildsNote reports whether a call only makes an argument of a status's write, as withMessage does here:
//
//	r.updateStatus(ctx, obj, options().withMessage(err.Error()))
func (h handling) buildsNote(n ast.Node) bool {
	call := h.site(n)
	if call == nil || !h.expected || h.flow.Runs(call).Meets(escaping) || isWork(h.flow.Runs(call).Without(model.Mutates)) {
		return false
	}
	return slices.ContainsFunc(source.Path(h.pass, n)[1:], func(outer ast.Node) bool { return h.site(outer) != nil && h.notesStatus(outer) })
}

// within returns the handling for what a function returns. A shutdown is expected there if the
// function writes to the API server on its context.
func (h handling) within(body *ast.BlockStmt) handling {
	h.expected = h.expected || h.hasCall(body, func(call *callgraph.Site) bool {
		does := h.flow.Runs(call)
		return (does.Meets(model.Writing) || does.Meets(model.Deleting)) && !call.Deferred() &&
			call.Parent().Parent() == nil && call.Err() != nil && takesOwnContext(h.pass, call.Syntax())
	})
	return h
}

// mayStoreNote reports whether a function has a context of its own making, on which it could write a status after all.
func (h handling) mayStoreNote(body *ast.BlockStmt) bool {
	return *h.noted && h.hasCall(body, func(call *callgraph.Site) bool {
		return model.Of(call.Symbol).Has(model.RootContext) || call.Deferred() && h.flow.Runs(call).Has(model.RootContext)
	})
}

func (h handling) hasCall(body *ast.BlockStmt, matches func(*callgraph.Site) bool) bool {
	for n := range ast.Preorder(body) {
		if _, ok := n.(*ast.CallExpr); ok && h.site(n) != nil && matches(h.site(n)) {
			return true
		}
	}
	return false
}

// takesOwnContext reports whether a call is given a context that is a parameter.
func takesOwnContext(pass *analysis.Pass, call *ast.CallExpr) bool {
	return slices.ContainsFunc(call.Args, func(arg ast.Expr) bool {
		v := source.Denotes(pass, arg)
		return v != nil && v.Kind() == types.ParamVar && mir.KindOf(v.Type()) == mir.Context
	})
}

// acts yields what code does, other than to read, log, record, make errors, requeue and unlock.
func acts(pass *analysis.Pass, code ast.Node) iter.Seq[ast.Node] {
	return func(yield func(ast.Node) bool) {
		for n := range ast.Preorder(code) {
			isAct := false
			switch n := n.(type) {
			case *ast.SendStmt, *ast.GoStmt:
				isAct = true
			case *ast.AssignStmt:
				isAct = slices.ContainsFunc(n.Lhs, func(target ast.Expr) bool { return stateIn(pass, target) != nil })
			case *ast.CallExpr:
				isAct = !callOnlyTells(pass, n)
			}
			if isAct && !yield(n) {
				return
			}
		}
	}
}

// onlyTells reports whether code has no acts.
func onlyTells(pass *analysis.Pass, code ast.Node) bool {
	for range acts(pass, code) {
		return false
	}
	return true
}

func callOnlyTells(pass *analysis.Pass, call *ast.CallExpr) bool {
	fun := pass.TypesInfo.Types[call.Fun]
	callee := typeutil.Callee(pass.TypesInfo, call)
	if fun.IsType() || model.TypeSymbol(fun.Type) == "context.CancelFunc" {
		return true
	}
	if fun.IsBuiltin() {
		return !slices.Contains([]string{"close", "delete", "clear", "panic"}, callee.Name())
	}
	signature, _ := fun.Type.Underlying().(*types.Signature)
	return callee != nil && signature != nil && model.OnlyTells(model.SymbolOf(callee), signature)
}
