package harmless

import (
	"go/ast"
	"go/types"
	"slices"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/types/typeutil"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/callgraph"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/ctxflow"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/edit"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/mir"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/source"
)

// SkipsLastWork is the objection where a return at the context's end would skip what should still be done.
const SkipsLastWork edit.Reason = "returning here would skip work that follows the wait"

// ShutdownSkipsNothing checks a return that a fix inserts at a wait, for when the context has ended.
// What takes a context would fail then anyway, and a reconcile is done again after a restart. But
// nothing makes up for an unlock, for the second half of a pair of calls, or for a Runnable's last steps:
//
//	mu.Lock(); wait; mu.Unlock()
//	db.Freeze(); wait; db.Thaw()
//	for … { wait }; out.Flush()
func ShutdownSkipsNothing(pass *analysis.Pass, g *callgraph.Graph, wait *mir.Node) edit.Reason {
	var calls []ast.Node
	inRunnable := false
	for lead := range g.Outward(wait) {
		if lead.Op == mir.Call && g.Syntax(lead) != nil {
			calls = append(calls, g.Syntax(lead))
		}
		if inRunnable = ctxflow.IsRunnable(g, lead.Func()); inRunnable {
			break
		}
	}
	if skipsSecondHalf(pass, g.Syntax(wait)) || inRunnable && slices.ContainsFunc(calls, func(call ast.Node) bool { return skipsLastSteps(pass, call) }) {
		return SkipsLastWork
	}
	return ""
}

// skipsSecondHalf reports whether a wait is followed by a release, or by a step that acts on the
// same thing as one ahead of it.
func skipsSecondHalf(pass *analysis.Pass, wait ast.Node) bool {
	_, body := source.Func(source.Path(pass, wait))
	begun := map[string]bool{}
	for _, step := range stepsIn(pass, body) {
		switch {
		case step.End() <= wait.Pos():
			begun[step.subject] = true
		case step.Pos() >= wait.End() && !step.needsContext && (step.releases || begun[step.subject]):
			return true
		}
	}
	return false
}

// skipsLastSteps reports whether anything that could still succeed follows a call and the loop around
// it, or is what that loop does at the context's end.
func skipsLastSteps(pass *analysis.Pass, call ast.Node) bool {
	path := source.Path(pass, call)
	_, body := source.Func(path)
	loop := call
	for _, n := range path[:slices.Index(path, ast.Node(body))] {
		switch n.(type) {
		case *ast.ForStmt, *ast.RangeStmt:
			loop = n
		}
	}
	return slices.ContainsFunc(stepsIn(pass, body), func(step waitStep) bool {
		if step.needsContext || source.Contains(step, call) {
			return false
		}
		return step.Pos() >= loop.End() || source.Contains(loop, step) && slices.ContainsFunc(source.Path(pass, step.Node), func(n ast.Node) bool { return isForContextsEnd(pass, n) })
	})
}

// isForContextsEnd reports whether a select's case or an if statement asks about a context.
func isForContextsEnd(pass *analysis.Pass, n ast.Node) bool {
	switch n := n.(type) {
	case *ast.CommClause:
		return n.Comm != nil && AsksContext(pass, n.Comm)
	case *ast.IfStmt:
		return AsksContext(pass, n.Cond) || n.Init != nil && AsksContext(pass, n.Init)
	}
	return false
}

// AsksContext reports whether code calls a context's Done or Err.
func AsksContext(pass *analysis.Pass, code ast.Node) bool {
	for n := range ast.Preorder(code) {
		if id, ok := n.(*ast.Ident); ok && model.Of(model.SymbolOf(pass.TypesInfo.Uses[id])).Has(model.DoneChannel, model.AskContext) {
			return true
		}
	}
	return false
}

// A waitStep is something that a function does for its effect, and not for a value.
type waitStep struct {
	ast.Node
	subject      string // the receiver, package, channel or flag that it acts on
	releases     bool
	needsContext bool // it fails once the context has ended
}

// stepsIn returns a function's steps in the order of their source, but for the deferred ones.
func stepsIn(pass *analysis.Pass, body *ast.BlockStmt) []waitStep {
	var steps []waitStep
	ast.Inspect(body, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.DeferStmt, *ast.FuncLit:
			return false
		case *ast.SendStmt:
			steps = append(steps, waitStep{Node: n, subject: types.ExprString(n.Chan), releases: true})
		case *ast.ExprStmt:
			if receive, ok := n.X.(*ast.UnaryExpr); ok && stateIn(pass, receive.X) != nil && stateIn(pass, receive.X).Pkg().Path() != "time" {
				steps = append(steps, waitStep{Node: n, subject: types.ExprString(receive.X)})
			}
		case *ast.AssignStmt:
			if v := stateIn(pass, n.Lhs[0]); v != nil && v.Pkg() == pass.Pkg {
				steps = append(steps, waitStep{Node: n, subject: v.Name()})
			}
		case *ast.CallExpr:
			if step, ok := stepOf(pass, n); ok {
				steps = append(steps, step)
			}
		}
		return true
	})
	return steps
}

func stepOf(pass *analysis.Pass, call *ast.CallExpr) (waitStep, bool) {
	callee := typeutil.Callee(pass.TypesInfo, call)
	name := model.SymbolOf(callee)
	step := waitStep{Node: call}
	if selector, ok := call.Fun.(*ast.SelectorExpr); ok {
		step.subject = types.ExprString(selector.X)
	}
	if _, builtin := callee.(*types.Builtin); builtin && len(call.Args) > 0 && stateIn(pass, call.Args[0]) != nil {
		step.subject = stateIn(pass, call.Args[0]).Name()
	}
	variable, _ := callee.(*types.Var)
	step.releases = model.ReleasesHold(name) || model.StopsServer(name) || callee != nil && callee.Name() == "close" ||
		variable != nil && variable.Kind() == types.LocalVar && len(call.Args) == 0
	step.needsContext = slices.ContainsFunc(call.Args, func(arg ast.Expr) bool {
		v := source.Denotes(pass, arg)
		return v != nil && v.Kind() == types.ParamVar && mir.KindOf(v.Type()) == mir.Context
	})
	result := pass.TypesInfo.TypeOf(call)
	results, _ := result.(*types.Tuple)
	_, bare := source.Path(pass, call)[1].(*ast.ExprStmt)
	isCommand := bare || results == nil && model.IsError(result)
	return step, isCommand && (step.releases || !callOnlyTells(pass, call))
}
