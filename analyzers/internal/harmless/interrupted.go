package harmless

import (
	"cmp"
	"go/ast"
	"go/types"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/callgraph"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/edit"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/mir"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/source"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/valueflow"
)

// TakenForTimeout is the objection where code acts on a wait's error.
const TakenForTimeout edit.Reason = "a shutdown would be taken for the wait's timeout or failure"

const (
	interruptionLost   edit.Reason = "the wait's error is not returned, so work would go on as if it were over"
	interruptionUnseen edit.Reason = "the wait's error goes to code that is not in view"
)

// ErrorIsOnlyReturned checks a wait whose error may now mean that the context has ended. In its
// function and in each caller that error is only logged, wrapped and returned; see handling.
func ErrorIsOnlyReturned(pass *analysis.Pass, g *callgraph.Graph, wait *mir.Node) edit.Reason {
	return interruption{newHandling(pass), g, map[interruptedCall]bool{}}.from(wait)
}

// CallersOnlyReturn is ErrorIsOnlyReturned for the error of a return that a fix inserts at a node.
func CallersOnlyReturn(pass *analysis.Pass, g *callgraph.Graph, at *mir.Node) edit.Reason {
	return interruption{newHandling(pass), g, map[interruptedCall]bool{}}.leaves(at)
}

// An interruption follows the error of a wait that shutdown has cut short, from call to caller.
type interruption struct {
	handling
	g    *callgraph.Graph
	seen map[interruptedCall]bool
}

type interruptedCall struct {
	call     *mir.Node
	expected bool
}

// from follows the error that a call gives.
func (x interruption) from(call *mir.Node) edit.Reason {
	if x.seen[interruptedCall{call, x.expected}] {
		return ""
	}
	x.seen[interruptedCall{call, x.expected}] = true
	syntax := x.g.SyntaxHere(call)
	switch {
	case syntax == nil:
		return interruptionUnseen
	case call.Op != mir.Call:
		return "" // nothing follows a goroutine or a deferred call
	}
	path := source.Path(x.pass, syntax)
	returned, why := aftermathOf(x.handling, path, x.isOutermost(call))
	if _, body := source.Func(path); why == "" && x.mayStoreNote(body) {
		return TakenForTimeout
	}
	if why == "" && returned {
		return x.leaves(call)
	}
	return why
}

// isOutermost reports whether a library acts on what the function of a node returns, so that the
// function may end in any way.
func (x interruption) isOutermost(n *mir.Node) bool {
	fn := n.Func()
	return slices.ContainsFunc(slices.Collect(fn.Nodes()), func(n *mir.Node) bool { return n.Does(model.TakeWork) }) ||
		len(x.g.Callers(fn).Calls) == 0 && (x.g.EntryRole(fn)&callgraph.Runs != 0 || fn.Method && fn.Name.Name() == "Reconcile")
}

// leaves follows the error that the function of a node returns.
func (x interruption) leaves(n *mir.Node) edit.Reason {
	path := source.Path(x.pass, x.g.Syntax(n))
	_, body := source.Func(path)
	x.handling = x.within(body)
	why := x.deferredReaders(path)
	if x.mayStoreNote(body) {
		return TakenForTimeout
	}
	callers := x.g.Callers(n.Func())
	for _, caller := range callers.Calls {
		why = cmp.Or(why, x.from(caller.Call))
	}
	for _, use := range callers.Handed {
		switch does := x.g.Effects(use.Node); {
		case does.Has(model.CallAsync):
			for wait := range use.Node.Func().Nodes() {
				if wait.Does(model.AwaitGroup) {
					why = cmp.Or(why, x.from(wait))
				}
			}
		case does.Has(model.CallNow, model.CallAgain):
			why = cmp.Or(why, x.from(use.Node))
		}
	}
	if callers.Open {
		for _, call := range x.unresolvedCalls(n.Func(), path) {
			why = cmp.Or(why, x.from(call))
		}
	}
	return why
}

// unresolvedCalls returns the package's calls of an unknown function that has the type of the one on a
// path, as in a table of steps.
func (x interruption) unresolvedCalls(fn *mir.Func, path []ast.Node) []*mir.Node {
	var signature types.Type
	for _, n := range slices.Backward(path) {
		switch n := n.(type) {
		case *ast.FuncDecl:
			signature = x.pass.TypesInfo.TypeOf(n.Name)
		case *ast.FuncLit:
			signature = x.pass.TypesInfo.TypeOf(n)
		}
	}
	escapes := slices.ContainsFunc(x.g.Callers(fn).Handed, func(use valueflow.Use) bool { return use.Unseen })
	var found []*mir.Node
	for _, other := range x.g.Unit.Funcs() {
		for n := range other.Nodes() {
			if !n.IsCall() || (n.Name != "" || !escapes) && (!n.Virtual || !fn.Method || n.Name.Name() != fn.Name.Name()) {
				continue
			}
			call, ok := x.g.Syntax(n).(*ast.CallExpr)
			if ok && x.g.Target(n).Func == nil && types.Identical(x.pass.TypesInfo.TypeOf(call.Fun).Underlying(), signature) {
				found = append(found, n)
			}
		}
	}
	return found
}

// deferredReaders objects if a deferred call does more with the function's named error than it may.
func (h handling) deferredReaders(path []ast.Node) edit.Reason {
	signature, body := source.Func(path)
	result := namedError(h.pass, signature)
	if result == nil {
		return ""
	}
	for n := range ast.Preorder(body) {
		deferred, ok := n.(*ast.DeferStmt)
		if !ok {
			continue
		}
		for inner := range ast.Preorder(deferred) {
			var reads, runs ast.Node
			switch inner := inner.(type) {
			case *ast.IfStmt:
				if tests := (&aftermath{handling: h, err: result}).decide(inner.Cond); tests.mayHold {
					reads, runs = inner.Cond, inner.Body
				}
			case *ast.CallExpr:
				if _, isLiteral := inner.Fun.(*ast.FuncLit); !isLiteral {
					reads, runs = inner, inner
				}
			}
			if reads != nil && edit.UsedElsewhere(h.pass, result, reads) && !h.allows(runs) {
				return TakenForTimeout
			}
		}
	}
	return ""
}

// namedError returns a function's last result if that is an error with a name, or else nil.
func namedError(pass *analysis.Pass, signature *ast.FuncType) *types.Var {
	if signature.Results.NumFields() == 0 {
		return nil
	}
	last := signature.Results.List[len(signature.Results.List)-1]
	if len(last.Names) == 0 || !model.IsError(pass.TypesInfo.TypeOf(last.Type)) {
		return nil
	}
	return source.Denotes(pass, last.Names[len(last.Names)-1])
}
