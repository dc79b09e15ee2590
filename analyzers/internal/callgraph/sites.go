package callgraph

import (
	"go/types"
	"iter"
	"reflect"
	"slices"
	"sync"

	"golang.org/x/tools/go/analysis"
	"honnef.co/go/tools/go/ir"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/buildir"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/mir"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
)

// SitesAnalyzer yields a *Sites.
var SitesAnalyzer = &analysis.Analyzer{
	Name:       "shutdownlintsites",
	Doc:        "show the call graph on the instructions of a package",
	Requires:   []*analysis.Analyzer{buildir.Analyzer, mir.Analyzer},
	ResultType: reflect.TypeFor[*Sites](),
	Run:        func(pass *analysis.Pass) (any, error) { return project(pass), nil },
}

// Sites shows one package's part of the call graph on honnef's IR, for the analyses that need the
// errors and conditions which mir drops. It resolves nothing itself. No edge joins tests to other
// code, except from a call in a test to its Bodies, so that tests change no verdict on the rest.
type Sites struct {
	*buildir.Package
	byInstruction map[ir.Instruction]*Site
	within, uses  map[*ir.Function][]*Site
	bodies        map[*mir.Func]*ir.Function
	harness       bool

	turn   sync.Mutex // analyzers ask side by side, and a Graph is for one goroutine
	graphs []*Graph
	roles  map[*ir.Function]Role
}

// SitesOf returns the sites of the pass's package. The pass's analyzer must require SitesAnalyzer.
func SitesOf(pass *analysis.Pass) *Sites { return pass.ResultOf[SitesAnalyzer].(*Sites) }

// At returns the call that an instruction or value is, or nil.
func (s *Sites) At(node ir.Node) *Site {
	if extract, ok := node.(*ir.Extract); ok {
		node = extract.Tuple
	}
	instruction, _ := node.(ir.Instruction)
	return s.byInstruction[instruction]
}

// In returns the calls of a function, without those of the literals in it.
func (s *Sites) In(fn *ir.Function) []*Site { return s.within[fn] }

// Uses returns the calls that may call a function or that are handed it.
func (s *Sites) Uses(fn *ir.Function) []*Site { return s.uses[fn] }

// IsTestCode reports whether fn stands in a test or in a harness for tests.
func (s *Sites) IsTestCode(fn *ir.Function) bool { return s.harness || s.InTests(fn) }

// Ask answers a question about a function on the graph of its unit.
func (s *Sites) Ask(fn *ir.Function, question func(*Graph, *mir.Func)) {
	s.turn.Lock()
	defer s.turn.Unlock()
	for _, g := range s.graphs {
		if lowered := g.LoweredFunc(fn); lowered != nil {
			question(g, lowered)
			return
		}
	}
}

// Is reports whether fn itself is what a library calls in one of the roles, as a Runnable's Start is.
func (s *Sites) Is(fn *ir.Function, roles Role) (is bool) {
	s.Ask(fn, func(g *Graph, lowered *mir.Func) { is = g.EntryRole(lowered)&roles != 0 })
	return is
}

// Serves reports whether fn has one of the roles, itself or through a caller in view.
func (s *Sites) Serves(fn *ir.Function, roles Role) bool { return s.rolesOf(fn)&roles != 0 }

// OnlyHandlesEvents reports whether nothing but event handlers and predicates runs fn.
func (s *Sites) OnlyHandlesEvents(fn *ir.Function) bool { return s.rolesOf(fn) == HandlesEvents }

func (s *Sites) rolesOf(fn *ir.Function) (roles Role) {
	s.Ask(fn, func(g *Graph, lowered *mir.Func) {
		if _, known := s.roles[fn]; !known {
			s.roles[fn] = g.RolesAt(&mir.Node{Block: lowered.Blocks[0]}, nil)
		}
		roles = s.roles[fn]
	})
	return roles
}

// SoleImplementations yields the methods of the package's exported interfaces that it implements just once.
func (s *Sites) SoleImplementations(pkg *types.Package) iter.Seq2[*types.Func, *ir.Function] {
	return func(yield func(*types.Func, *ir.Function) bool) {
		for _, name := range pkg.Scope().Names() {
			declared, isType := pkg.Scope().Lookup(name).(*types.TypeName)
			if !isType || !declared.Exported() || !types.IsInterface(declared.Type()) {
				continue
			}
			for method := range declared.Type().Underlying().(*types.Interface).ExplicitMethods() {
				view := s.graphs[0].View
				if seen := view.Implementations(model.SymbolOf(method)); len(seen) == 1 {
					if body := s.bodies[view.Func(seen[0])]; body != nil && !yield(method.Origin(), body) {
						return
					}
				}
			}
		}
	}
}

// IsQueue reports whether a value is a workqueue.
func IsQueue(v ir.Value) bool { return model.IsQueue(model.TypeSymbol(v.Type())) }

// Within returns the instruction of fn at which another runs: itself, or the use of the literal that
// holds it. It is nil if there is none.
func (s *Sites) Within(fn *ir.Function, at ir.Instruction) ir.Instruction {
	for at.Parent() != fn {
		literal := at.Parent()
		uses := s.uses[literal]
		if i := slices.IndexFunc(uses, func(use *Site) bool { return use.Parent() == literal.Parent() }); i >= 0 {
			at = uses[i].CallInstruction
		} else if closure := s.Closure(literal); closure != nil {
			at = closure
		} else {
			return nil
		}
	}
	return at
}
