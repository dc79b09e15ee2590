// Package waits finds the waits that shutdown cannot interrupt, and who is held up by them.
package waits

import (
	"cmp"
	"go/ast"
	"reflect"
	"slices"

	"golang.org/x/tools/go/analysis"
	"honnef.co/go/tools/go/ir"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/buildir"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/callgraph"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
)

// Analyzer yields the waits in a package's reconciler code and Runnables.
var Analyzer = &analysis.Analyzer{
	Name:       "shutdownlintwaits",
	Doc:        "find the waits that shutdown cannot interrupt",
	Requires:   []*analysis.Analyzer{callgraph.SitesAnalyzer, callgraph.Analyzer},
	FactTypes:  []analysis.Fact{new(holds), new(reported)},
	ResultType: reflect.TypeFor[[]Wait](),
	Run:        func(pass *analysis.Pass) (any, error) { return once(pass, run(pass)), nil },
}

// Of returns the result for the pass's package. The pass's analyzer must require Analyzer.
func Of(pass *analysis.Pass) []Wait { return pass.ResultOf[Analyzer].([]Wait) }

// A Wait is a call that shutdown cannot interrupt.
type Wait struct {
	Call    *callgraph.Site
	Waiting model.Effect
	Inside  string   // the function that waits, if it is in another package
	Root    ast.Node // the one call that makes its endless context, if that is in this package

	passed bool           // this package supplies the endless context
	holder *ir.Function   // the function that makes it uninterruptible
	entry  callgraph.Role // Runs, if the call hands the waiting code to a manager
}

// holds is the fact of a function that waits, and that no controller or manager runs in its own package.
type holds struct {
	Waiting model.Effect
	Inside  string
}

func (*holds) AFact() {}

type search struct {
	*callgraph.Sites
	pass  *analysis.Pass
	run   map[*ir.Function]callgraph.Role // what is held up while the function waits
	noted map[*ir.Function]*holds
}

func run(pass *analysis.Pass) []Wait {
	s := search{Sites: callgraph.SitesOf(pass), pass: pass}
	all := append(s.plainWaits(), s.contextWaits()...)
	if len(all) == 0 {
		return nil
	}
	s.run, s.noted = map[*ir.Function]callgraph.Role{}, map[*ir.Function]*holds{}
	for _, fn := range s.Funcs {
		for _, role := range []callgraph.Role{callgraph.Reconciles, callgraph.Runs} {
			if s.Is(fn, role) {
				s.spread(fn, role)
			}
		}
	}
	var found []Wait
	for _, wait := range all {
		switch roles := s.run[wait.holder] | wait.entry; {
		case s.IsTestCode(wait.holder), s.isAside(wait.Call):
		case roles == 0:
			s.note(wait.holder, &holds{wait.Waiting, cmp.Or(wait.Inside, pass.Pkg.Name()+"."+buildir.Outermost(wait.Call.Parent()).Name())})
		case roles != callgraph.Runs || !loopsForever(wait):
			found = append(found, wait)
		}
	}
	for method, body := range s.SoleImplementations(pass.Pkg) {
		if fact := s.noted[body]; fact != nil {
			pass.ExportObjectFact(method, fact)
		}
	}
	return found
}

// loopsForever reports whether a wait is in a loop with no way out, which is neverstop's finding.
func loopsForever(wait Wait) bool {
	block := wait.Call.Block()
	return buildir.InLoop(block) && len(block.SCC.Succs) == 0
}

func (s search) spread(fn *ir.Function, role callgraph.Role) {
	if s.run[fn]&role != 0 {
		return
	}
	s.run[fn] |= role
	for next := range s.Reached(fn) {
		uses := slices.DeleteFunc(slices.Clone(s.Uses(next)), func(use *callgraph.Site) bool { return use.Parent() != fn })
		if !s.Is(next, callgraph.HandlesEvents) && (len(uses) == 0 || slices.ContainsFunc(uses, s.isAwaited)) {
			s.spread(next, role)
		}
	}
}

func (s search) isAwaited(call *callgraph.Site) bool { return !s.isAside(call) }

// isAside reports whether a call's work goes on in a goroutine that its function does not wait for.
func (s search) isAside(call *callgraph.Site) bool {
	if _, started := call.CallInstruction.(*ir.Go); !started && !model.Of(call.Symbol).Has(model.CallAsync) {
		return model.Of(call.Symbol).Has(model.CallLater)
	}
	return !slices.ContainsFunc(s.In(call.Parent()), func(other *callgraph.Site) bool { return model.Of(other.Symbol).Has(model.AwaitGroup) })
}

// note tells importers of a wait, on each exported function that leads to it.
func (s search) note(fn *ir.Function, fact *holds) {
	// The least wins, because hosts differ in the order of files.
	if known := s.noted[fn]; known != nil && cmp.Or(cmp.Compare(known.Inside, fact.Inside), cmp.Compare(known.Waiting, fact.Waiting)) <= 0 {
		return
	}
	s.noted[fn] = fact
	if fn.Object() != nil && fn.Object().Exported() {
		s.pass.ExportObjectFact(fn.Object(), fact)
	}
	for _, use := range s.Uses(fn) {
		if s.isAwaited(use) {
			s.note(use.Parent(), fact)
		}
	}
}
