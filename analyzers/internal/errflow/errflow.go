// Package errflow answers what becomes of an error when one call fails. It supposes that this call
// returns a given error and that all later ones succeed, and executes the code abstractly from
// there: through branches, variables, wrappers, polls and errgroups, to the end of the declared
// function. Other functions are known by summaries, which cross packages as facts.
//
// A value is tainted if it might be otherwise had the call succeeded, and a path has diverged while
// it runs code that only the failure leads to. What a tainted value or a diverged path does to
// results, memory and callees makes up the Outcome.
//
// It is unsound in these ways. It follows no second failure. It keeps one value for a whole local
// struct, slice or map, and none for other memory. A call out of view whose result is used is taken
// to have no effect. Errors are told apart only as NotFound or not.
package errflow

import (
	"reflect"

	"golang.org/x/tools/go/analysis"
	"honnef.co/go/tools/go/ir"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/callgraph"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/limit"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
)

// Analyzer yields the *Summaries of a package.
var Analyzer = &analysis.Analyzer{
	Name:       "shutdownlinterrflow",
	Doc:        "summarise what functions do, and how they end",
	Requires:   []*analysis.Analyzer{callgraph.SitesAnalyzer, limit.Analyzer},
	FactTypes:  []analysis.Fact{new(summary)},
	ResultType: reflect.TypeFor[*Summaries](),
	Run: func(pass *analysis.Pass) (any, error) {
		summaries := summarize(pass)
		summaries.NewTracer(pass, func(ir.Instruction) Mark { return 0 }).export()
		return summaries, nil
	},
}

// Of returns the summaries for the pass's package. The pass's analyzer must require Analyzer.
func Of(pass *analysis.Pass) *Summaries { return pass.ResultOf[Analyzer].(*Summaries) }

// A Mark is a set of things that a client says of an instruction on the path.
type Mark uint8

// The marks.
const (
	Proceeds       Mark = 1 << iota // it takes a step that presumes the call's success
	Commits                         // that step cannot be taken back, so a failure reported later comes too late
	Recovers                        // where only the failure leads to it, it tries the same again, and its error stands in
	Opaque                          // it means no more than its marks say, and a bool result is true
	ProceedsAtExit                  // it is a defer statement that Proceeds when its function succeeds
	Independent                     // it is a branch that reads no status
)

// A Tracer answers questions about one package, for one goroutine.
type Tracer struct {
	*Summaries
	pass *analysis.Pass
	mark func(ir.Instruction) Mark

	nodes        map[stateKey]*node
	ids          map[ir.Value]uint32
	live         map[ir.Value]*liveness
	indexes      map[*ir.Function]*funcIndex
	priors       map[ir.Value]level
	terminations map[*ir.Function]termination
	roles        map[*ir.Function]model.Effect
	requests     map[resultValue]bool
}

// NewTracer returns a tracer whose client marks the events on a path. The pass's analyzer must
// require limit.Analyzer.
func (s *Summaries) NewTracer(pass *analysis.Pass, mark func(ir.Instruction) Mark) *Tracer {
	return &Tracer{
		Summaries: s, pass: pass, mark: mark,
		nodes: map[stateKey]*node{}, ids: map[ir.Value]uint32{}, live: map[ir.Value]*liveness{},
		indexes: map[*ir.Function]*funcIndex{}, priors: map[ir.Value]level{}, terminations: map[*ir.Function]termination{},
		roles: map[*ir.Function]model.Effect{}, requests: map[resultValue]bool{},
	}
}
