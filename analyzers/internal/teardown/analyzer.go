package teardown

import (
	"fmt"
	"reflect"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/flow"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/kube"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/source"
)

// Analyzer yields a story for each unit. Ask for it with Of.
var Analyzer = &analysis.Analyzer{
	Name:       "shutdownlintteardown",
	Doc:        "model the order of set-up and teardown in tests",
	Requires:   []*analysis.Analyzer{flow.Analyzer},
	FactTypes:  []analysis.Fact{new(settled)},
	ResultType: reflect.TypeFor[map[*flow.Unit]*Story](),
	Run:        run,
}

// Of returns the story of a graph's unit. The pass's analyzer must require Analyzer.
func Of(pass *analysis.Pass, g *flow.Graph) *Story {
	return pass.ResultOf[Analyzer].(map[*flow.Unit]*Story)[g.Unit]
}

// settled lists the Stop and Start calls that a package, or one that it imports, has already
// found at fault, so that its importers do not report them again.
type settled struct{ Calls []string }

func (*settled) AFact() {}

func key(t *Trace) string {
	return fmt.Sprintf("%s#%d", t.Node.Func().Name, t.Node.ID)
}

func run(pass *analysis.Pass) (any, error) {
	stories := map[*flow.Unit]*Story{}
	if !source.IsOwn(pass) {
		return stories, nil
	}
	var known []string
	for _, pkg := range pass.Pkg.Imports() {
		var fact settled
		pass.ImportPackageFact(pkg, &fact)
		known = append(known, fact.Calls...)
	}
	for _, g := range flow.Of(pass).Graphs() {
		story := &Story{}
		if g.Mentions(kube.StartEnvtest) || g.Unit.Test && g.Mentions(kube.RunManager) {
			story = rehearse(g)
		}
		known = append(known, story.settle(known)...)
		stories[g.Unit] = story
	}
	if slices.Sort(known); len(known) > 0 {
		pass.ExportPackageFact(&settled{slices.Compact(known)})
	}
	return stories, nil
}

// settle drops the faults that are known, and returns the new ones.
func (s *Story) settle(known []string) (faults []string) {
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
