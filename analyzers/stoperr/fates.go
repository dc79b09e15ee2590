package stoperr

import (
	"go/ast"
	"reflect"
	"slices"

	"golang.org/x/tools/go/analysis"
	"honnef.co/go/tools/go/ir"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/callgraph"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/ctxflow"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/errflow"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/limit"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/mir"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/process"
)

var fatesAnalyzer = &analysis.Analyzer{
	Name:       "shutdownlintstoperrors",
	Doc:        "follow the errors that tell of an orderly stop",
	Requires:   []*analysis.Analyzer{callgraph.Analyzer, errflow.Analyzer, limit.Analyzer},
	FactTypes:  []analysis.Fact{new(passesStop)},
	ResultType: reflect.TypeFor[[]fate](),
	Run:        func(pass *analysis.Pass) (any, error) { return fates(pass), nil },
}

// passesStop is the fact of a function that returns such an error, unexcused.
type passesStop struct{}

func (*passesStop) AFact() {}

// A fate is what becomes of an error that tells of an orderly stop.
type fate struct {
	origin *mir.Node // the call that serves, or that asks the signal context
	call   *mir.Node // the origin, or the call by which its error comes into this package
	exit   ast.Node  // where it ends the process, or nil
	excuse string    // why it does not
}

func fates(pass *analysis.Pass) (found []fate) {
	graphs := callgraph.Of(pass)
	if len(graphs) == 0 || graphs[0].Unit.IsTestCode() {
		return nil
	}
	g := graphs[0]
	var tracer *errflow.Tracer
	for _, origin := range origins(g) {
		for _, gate := range g.Gates(origin.Call, nil) {
			if tracer == nil {
				tracer = errflow.Of(pass).NewTracer(pass, func(ir.Instruction) errflow.Mark { return 0 })
			}
			for site := range tracer.AllCalls {
				if site.Node != gate || gate != origin.Call && (site.Callee == nil || !pass.ImportObjectFact(site.Callee, new(passesStop))) {
					continue
				}
				s := search{tracer, pass, g, origin.Does(model.AskContext), map[*callgraph.Site]bool{}}
				f := fate{origin: origin.Call, call: gate}
				if f.exit, f.excuse = s.follow(site); origin.Does(model.Serves) && !isStopped(g, origin) {
					f.exit, f.excuse = nil, "nothing in view shuts this server down"
				}
				found = append(found, f)
			}
		}
	}
	return found
}

// origins returns the calls that serve on an http.Server, and those that ask for the error of a
// signal context which their function has just waited for.
func origins(g *callgraph.Graph) []mir.Target {
	if !g.Mentions(model.Serves, model.SignalContext, model.NotifyContext, model.NotifySignals) {
		return nil
	}
	return slices.DeleteFunc(g.Calls(model.Serves, model.AskContext), func(call mir.Target) bool {
		if call.Call.Unit().IsTestCode() || call.Does(model.Serves) {
			return call.Call.Unit().IsTestCode() || call.Name.Owner() != model.HTTPServer
		}
		ctx := call.Arg(mir.Context)
		return call.Name.Name() != "Err" || !g.Here(call.Call) || !process.IsSignalContext(g, ctx) ||
			!slices.Contains(ctxflow.After(g, call.Call.Func(), ctxflow.Same(g, ctx)), call.Call)
	})
}

func isStopped(g *callgraph.Graph, serve mir.Target) bool {
	return slices.ContainsFunc(process.Stops(g, serve), g.Runs)
}
