package detachedctx

import (
	"time"

	"golang.org/x/tools/go/analysis"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/callgraph"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/cancelfix"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/edit"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/harmless"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/mir"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/source"
)

// passParam passes the parameter, where it has a name there, has not ended, and has no short deadline.
func passParam(pass *analysis.Pass, g *callgraph.Graph, request, param *mir.Node) edit.Result {
	arg := edit.ContextArgument(pass, g.Syntax(request))
	name, named := edit.NameAt(pass, g, param, g.Syntax(request).Pos())
	if arg == nil || !named || name.Text == "_" {
		return edit.Withhold("the context parameter cannot be named here")
	}
	if why := harmless.ContextIsLive(pass, g, name.Var, request, time.Second); why != "" {
		return edit.Withhold(why)
	}
	if held := source.Denotes(pass, arg); held != nil && edit.UsedElsewhere(pass, held, source.FileAt(pass, arg.Pos()), arg) {
		return edit.Withhold("other calls share the detached context")
	}
	fix := edit.New(pass, arg)
	if !cancelfix.Pass(pass, fix, arg, name) {
		return edit.Withhold(edit.UnknownShape)
	}
	return fix.Done("Pass the function's context")
}
