// Package errflow tells what becomes of a call's error. It supposes that the one call fails and
// that all else goes well, and follows the code from there: through branches, variables, polls and,
// by summaries, the callers in the user's module.
package errflow

import (
	"go/types"
	"reflect"

	"golang.org/x/tools/go/analysis"
	"honnef.co/go/tools/go/ir"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/buildir"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/callgraph"
)

// Analyzer yields a *Package.
var Analyzer = &analysis.Analyzer{
	Name:       "shutdownlinterrflow",
	Doc:        "follow the errors of deletes and of finalizer removals",
	Requires:   []*analysis.Analyzer{callgraph.SitesAnalyzer},
	FactTypes:  []analysis.Fact{new(summary)},
	ResultType: reflect.TypeFor[*Package](),
	Run:        func(pass *analysis.Pass) (any, error) { return run(pass), nil },
}

// A Package holds the errors that a package's reconciler code mishandles.
type Package struct {
	LostDeletes []Loss
	LostWrites  []Loss // of a finalizer's removal
	Blockers    []Blocker
}

// Of returns the result for the pass's package. The pass's analyzer must require Analyzer.
func Of(pass *analysis.Pass) *Package { return pass.ResultOf[Analyzer].(*Package) }

// A Loss is a call whose failure ends in success.
type Loss struct {
	Call    *callgraph.Site
	Removal ir.Instruction // where a finalizer is then removed all the same, or nil
	Inside  bool           // the callee, in another package, is what drops the error

	// Repair is the call whose error a fix should return: Call, or the poll around it. It is nil
	// where that cannot be promised to cure the defect and to cause no other.
	Repair  *callgraph.Site
	Ahead   ir.Instruction // a removal that the function goes on to when the call succeeds, or nil
	Retried bool           // a loop makes the call again while it fails
}

// A Blocker is a delete whose NotFound is returned ahead of a finalizer's removal.
type Blocker struct {
	Call    *callgraph.Site
	Removal ir.Instruction
	Fixable bool // Call is the delete itself, and no caller looks for its NotFound
}

// A tracer holds the work on one package.
type tracer struct {
	*callgraph.Sites
	pass *analysis.Pass

	summaries map[*ir.Function]*summary
	imported  map[types.Object]*summary
	removals  map[ir.Instruction]buildir.Place  // the statements and library calls that remove a finalizer
	writes    map[*callgraph.Site]buildir.Place // the calls that store such a removal

	nodes   map[stateKey]*node
	ids     map[ir.Value]uint32
	live    map[ir.Value]*liveness
	layouts map[*ir.Function]*layout
	priors  map[ir.Value]level

	tried    map[*ir.Function]bool
	builders map[*ir.Function]bool
	filled   map[*ir.Function]map[ir.Value]bool
}

func run(pass *analysis.Pass) *Package {
	result := &Package{}
	graph := callgraph.SitesOf(pass)
	if len(graph.Funcs) == 0 {
		return result
	}
	t := &tracer{
		Sites: graph, pass: pass,
		summaries: map[*ir.Function]*summary{}, imported: map[types.Object]*summary{},
		removals: map[ir.Instruction]buildir.Place{}, writes: map[*callgraph.Site]buildir.Place{},
		nodes: map[stateKey]*node{}, ids: map[ir.Value]uint32{}, live: map[ir.Value]*liveness{},
		layouts: map[*ir.Function]*layout{}, priors: map[ir.Value]level{},
		tried: map[*ir.Function]bool{}, builders: map[*ir.Function]bool{}, filled: map[*ir.Function]map[ir.Value]bool{},
	}
	t.summarize()
	t.findWrites()
	result.LostDeletes, result.LostWrites = t.findLosses()
	result.Blockers = t.findBlockers()
	t.export()
	return result
}

// all yields every call of the package.
func (t *tracer) all(yield func(*callgraph.Site) bool) {
	for _, fn := range t.Funcs {
		for _, call := range t.In(fn) {
			if !yield(call) {
				return
			}
		}
	}
}
