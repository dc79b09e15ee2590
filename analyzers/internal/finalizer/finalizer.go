// Package finalizer answers questions about the deletion path: where a finalizer is added, removed
// and stored, which calls delete, which of their failures end in success, and which NotFound keeps
// a finalizer in place. It marks removals as events for errflow, and knows helpers by summaries,
// which cross packages as facts.
//
// It is unsound in these ways. An object is known by its place in one function, so two names for it
// are two objects. A finalizer's name is not looked at. A call out of view counts as a delete by its
// name alone, and only ahead of a removal.
package finalizer

import (
	"go/types"
	"reflect"
	"slices"
	"sync"

	"golang.org/x/tools/go/analysis"
	"honnef.co/go/tools/go/ir"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/buildir"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/callgraph"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/errflow"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/limit"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/source"
)

// Analyzer yields a *Package.
var Analyzer = &analysis.Analyzer{
	Name:       "shutdownlintfinalizer",
	Doc:        "follow the errors of deletes and of finalizer removals",
	Requires:   []*analysis.Analyzer{errflow.Analyzer, limit.Analyzer},
	FactTypes:  []analysis.Fact{new(summary)},
	ResultType: reflect.TypeFor[*Package](),
	Run:        func(pass *analysis.Pass) (any, error) { return run(pass), nil },
}

// A Package holds what is known of one package's deletion paths. It does not change once it is built.
type Package struct {
	Deletes, Writes Losses // the writes are those of a finalizer's removal
	Blockers        []Blocker
	NoBlockers      []Excuse
	OpenBlockers    []source.Origin // the deletes that an importer may show to be blockers

	flow       *errflow.Summaries
	summaries  map[*ir.Function]*summary
	imported   map[types.Object]*summary
	dispatched map[*callgraph.Site]*summary      // for the calls of an interface that an imported package implements
	adds       map[ir.Instruction]buildir.Place  // the statements and library calls that add a finalizer
	removals   map[ir.Instruction]buildir.Place  // those that remove one
	writes     map[*callgraph.Site]buildir.Place // the calls that store a removal
}

// Of returns the result for the pass's package. The pass's analyzer must require Analyzer.
func Of(pass *analysis.Pass) *Package { return pass.ResultOf[Analyzer].(*Package) }

// Losses holds the verdict on each call of one kind.
type Losses struct {
	Lost    []Loss
	Excused []Excuse
	Open    []source.Origin // the calls whose loss an importer may report
}

// A Loss is a call whose failure ends in success.
type Loss struct {
	Call    *callgraph.Site
	Carrier *callgraph.Site // the last call to return the error: Call, or the poll or Wait around it
	Removal ir.Instruction  // where a finalizer is then removed all the same, or nil
	Origins []source.Origin // if Inside, the calls there

	Write         bool // the call stores a removal
	Inside        bool // the callee, in another package, is what drops the error
	Foreign       bool // the error is an outside SDK's, and none of the API server's
	HidesNotFound bool // NotFound may come out of the carrier as another error
}

// A Blocker is a delete whose NotFound is returned ahead of a finalizer's removal.
type Blocker struct {
	Call    *callgraph.Site
	Removal ir.Instruction
	Inside  bool            // the delete is in the callee, in another package
	Origins []source.Origin // the deletes there
}

// An Excuse says why a call is no finding, in a clause such as "the error is returned at x.go:31".
type Excuse struct {
	Call   *callgraph.Site
	Reason string
}

// Code answers questions about a package's deletion paths, for one goroutine. On its paths, a
// finalizer's removal Proceeds, the write of one Commits, and a delete Recovers.
type Code struct {
	*errflow.Tracer
	*Package
	pass *analysis.Pass

	namesDryRun func() bool // anywhere in the package
	builders    map[*ir.Function]bool
	patchers    map[*ir.Function]bool
	filters     map[*ir.Function]listChange
	filled      map[*ir.Function]map[ir.Value]bool
}

// Code returns a view of the package for the pass's own use.
func (p *Package) Code(pass *analysis.Pass) *Code {
	c := &Code{
		Package: p, pass: pass, namesDryRun: sync.OnceValue(func() bool { return namesDryRun(pass.TypesInfo) }),
		builders: map[*ir.Function]bool{}, patchers: map[*ir.Function]bool{},
		filters: map[*ir.Function]listChange{}, filled: map[*ir.Function]map[ir.Value]bool{},
	}
	c.Tracer = p.flow.NewTracer(pass, c.mark)
	return c
}

func run(pass *analysis.Pass) *Package {
	p := &Package{
		flow: errflow.Of(pass), summaries: map[*ir.Function]*summary{}, imported: map[types.Object]*summary{},
		dispatched: map[*callgraph.Site]*summary{},
		adds:       map[ir.Instruction]buildir.Place{}, removals: map[ir.Instruction]buildir.Place{}, writes: map[*callgraph.Site]buildir.Place{},
	}
	if c := p.Code(pass); len(c.Funcs) > 0 {
		c.summarize()
		c.findWrites()
		c.findCleanups()
		c.findLosses()
		c.findBlockers()
		c.export()
	}
	return p
}

// mark tells errflow what an instruction means on the deletion path. The finalizer of a list's
// element is a child's, whose removal lets no parent go.
func (c *Code) mark(instruction ir.Instruction) errflow.Mark {
	var mark errflow.Mark
	switch instruction := instruction.(type) {
	case *ir.If:
		if test := c.At(instruction.Cond); test != nil && (c.Does(test).Has(model.TestsFinalizer) || slices.ContainsFunc(test.Args, c.isFinalizerList)) {
			return errflow.Independent
		}
	case ir.CallInstruction:
		mark = c.markCall(c.At(instruction))
	}
	if object, ok := c.removals[instruction]; ok {
		if mark |= errflow.Opaque; !object.IsElement() {
			mark |= errflow.Proceeds
		}
	}
	return mark
}

func (c *Code) markCall(call *callgraph.Site) errflow.Mark {
	var mark errflow.Mark
	does := c.Runs(call)
	if does.Meets(model.Deleting) {
		mark = errflow.Recovers
	}
	if object, ok := c.writes[call]; ok && !object.IsElement() {
		return errflow.Proceeds | errflow.Commits
	}
	switch {
	case !c.Removes(call.CallInstruction):
	case call.Deferred():
		mark |= errflow.ProceedsAtExit
	default:
		if mark |= errflow.Proceeds; does.Has(model.Update) && !does.Has(model.Create) && !does.Meets(model.Deleting) {
			mark |= errflow.Commits
		}
	}
	return mark
}
