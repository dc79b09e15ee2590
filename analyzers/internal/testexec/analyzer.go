package testexec

import (
	"fmt"
	"reflect"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/callgraph"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/mir"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/source"
)

// Analyzer yields a timeline for each unit. Ask for it with Of.
var Analyzer = &analysis.Analyzer{
	Name:       "shutdownlintteardown",
	Doc:        "model the order of set-up and teardown in tests",
	Requires:   []*analysis.Analyzer{callgraph.Analyzer},
	FactTypes:  []analysis.Fact{new(settled)},
	ResultType: reflect.TypeFor[map[*mir.Unit]*Timeline](),
	Run:        run,
}

// Of returns the timeline of a graph's unit. The pass's analyzer must require Analyzer.
func Of(pass *analysis.Pass, g *callgraph.Graph) *Timeline {
	return pass.ResultOf[Analyzer].(map[*mir.Unit]*Timeline)[g.Unit]
}

// settled lists the Stop and Start calls that a package, or one that it imports, has already
// found at fault, so that its importers do not report them again.
type settled struct{ Calls []string }

func (*settled) AFact() {}

func key(t *Trace) string {
	return fmt.Sprintf("%s#%d", t.Node.Func().Name, t.Node.ID)
}

func run(pass *analysis.Pass) (any, error) {
	timelines := map[*mir.Unit]*Timeline{}
	if !source.IsOwn(pass) {
		return timelines, nil
	}
	var known []string
	for _, pkg := range pass.Pkg.Imports() {
		var fact settled
		pass.ImportPackageFact(pkg, &fact)
		known = append(known, fact.Calls...)
	}
	for _, g := range callgraph.Of(pass) {
		timeline := &Timeline{}
		if g.Mentions(model.StartEnvtest) || g.Unit.Test && g.Mentions(model.RunManager) {
			timeline = execute(g)
		}
		known = append(known, timeline.settle(known)...)
		timelines[g.Unit] = timeline
	}
	if slices.Sort(known); len(known) > 0 {
		pass.ExportPackageFact(&settled{slices.Compact(known)})
	}
	return timelines, nil
}

// settle drops the faults that are known, and returns the new ones.
func (s *Timeline) settle(known []string) (faults []string) {
	fresh := func(fault string) bool {
		if slices.Contains(known, fault) {
			return false
		}
		faults = append(faults, fault)
		return true
	}
	for _, stop := range s.Stops {
		if len(stop.Late) > 0 && !fresh("late "+key(stop.At)) {
			stop.Late = nil
		}
		if len(stop.Unawaited) > 0 && !fresh("unawaited "+key(stop.At)) {
			stop.Unawaited = nil
		}
	}
	for _, env := range s.Envs {
		env.Leaks = env.Leaks && fresh("leak "+key(env.Start))
	}
	return faults
}
