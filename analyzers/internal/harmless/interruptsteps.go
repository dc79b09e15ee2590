package harmless

import (
	"go/ast"
	"go/types"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/types/typeutil"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/source"
)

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
	step.releases = model.Of(name).Has(model.Releases) || model.StopsServer(name) || callee != nil && callee.Name() == "close" ||
		variable != nil && variable.Kind() == types.LocalVar && len(call.Args) == 0
	step.needsContext = takesOwnContext(pass, call)
	result := pass.TypesInfo.TypeOf(call)
	results, _ := result.(*types.Tuple)
	_, bare := source.Path(pass, call)[1].(*ast.ExprStmt)
	isCommand := bare || results == nil && model.IsError(result)
	return step, isCommand && !model.Of(name).Meets(model.Reading) && (step.releases || model.Of(name).Has(model.Acquires) || !callOnlyTells(pass, call))
}
