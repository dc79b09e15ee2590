package testexec

import (
	"fmt"
	"reflect"

	"golang.org/x/tools/go/analysis"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/callgraph"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/limit"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/mir"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/source"
)

// Analyzer yields a timeline for each unit. Ask for it with Of.
var Analyzer = &analysis.Analyzer{
	Name:       "shutdownlinttestexec",
	Doc:        "model the order of set-up and teardown in tests",
	Requires:   []*analysis.Analyzer{callgraph.Analyzer, limit.Analyzer, source.Memo},
	ResultType: reflect.TypeFor[map[*mir.Unit]*Timeline](),
	Run:        run,
}

// Of returns the timeline of a graph's unit. That of an imported unit is worked out anew. The pass's
// analyzer must require Analyzer.
func Of(pass *analysis.Pass, g *callgraph.Graph) *Timeline {
	if timeline := pass.ResultOf[Analyzer].(map[*mir.Unit]*Timeline)[g.Unit]; timeline != nil {
		return timeline
	}
	return timelineOf(pass, g)
}

func timelineOf(pass *analysis.Pass, g *callgraph.Graph) *Timeline {
	if len(g.Calls(model.StartEnvtest)) > 0 || g.Unit.Test && len(g.Calls(model.RunManager)) > 0 {
		return execute(pass, g)
	}
	return &Timeline{}
}

func run(pass *analysis.Pass) (any, error) {
	timelines := map[*mir.Unit]*Timeline{}
	if !source.IsOwn(pass) {
		return timelines, nil
	}
	for _, g := range callgraph.Of(pass) {
		timelines[g.Unit] = timelineOf(pass, g)
		for _, fn := range timelines[g.Unit].abandoned {
			reportLimit(pass, g, fn)
		}
	}
	return timelines, nil
}

func reportLimit(pass *analysis.Pass, g *callgraph.Graph, fn *mir.Func) {
	pos := pass.Files[0].Package
	for n := range fn.Nodes() {
		if syntax := g.Syntax(n); syntax != nil && syntax.Pos().IsValid() {
			pos = syntax.Pos()
			break
		}
	}
	limit.Reached(pass, pos, fmt.Sprintf("the order of set-up and teardown in %s was not analysed: it makes more than %d calls "+
		"that lead to a start, a cancel or a Stop; split it into smaller tests", fn.Title(), maxCalls))
}
