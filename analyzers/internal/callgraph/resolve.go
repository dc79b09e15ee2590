package callgraph

import (
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"
	"honnef.co/go/tools/go/ir"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/buildir"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/mir"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
)

func project(pass *analysis.Pass) *Sites {
	s := &Sites{Package: buildir.Of(pass)}
	if len(s.Funcs) == 0 {
		return s
	}
	s.byInstruction, s.within, s.uses = map[ir.Instruction]*Site{}, map[*ir.Function][]*Site{}, map[*ir.Function][]*Site{}
	s.bodies, s.roles = map[*mir.Func]*ir.Function{}, map[*ir.Function]Role{}
	s.graphs = Of(pass)
	s.harness = s.graphs[0].Unit.Harness && !s.graphs[0].Unit.Test
	for _, g := range s.graphs {
		for _, fn := range s.Funcs {
			if lowered := g.LoweredFunc(fn); lowered != nil {
				s.bodies[lowered] = fn
			}
		}
	}
	declarations := map[types.Object]Declaration{}
	for _, fn := range s.Funcs {
		for instruction := range buildir.Instructions(fn) {
			if call, ok := instruction.(ir.CallInstruction); ok {
				site := s.declared(call, declarations)
				s.byInstruction[call], s.within[fn] = site, append(s.within[fn], site)
				s.link(site)
			}
		}
	}
	return s
}

// declared returns the site of a call with what its types tell.
func (s *Sites) declared(call ir.CallInstruction, known map[types.Object]Declaration) *Site {
	common := *call.Common()
	site := &Site{CallInstruction: call, Args: common.Args}
	if common.IsInvoke() {
		site.Args = append([]ir.Value{common.Value}, common.Args...)
	} else {
		if _, named := common.Value.(*ir.Function); !named && buildir.Callee(&common) == nil {
			common.Value = s.Source(common.Value)
		}
		if bound, ok := common.Value.(*ir.MakeClosure); ok && bound.Fn.(*ir.Function).Object() != nil {
			site.Args = slices.Concat(bound.Bindings, common.Args)
		}
	}
	callee := buildir.Callee(&common)
	declaration, ok := known[callee]
	if !ok && callee != nil {
		declaration = Declaration{Callee: callee, Symbol: model.SymbolOf(callee)}
		declaration.Verb, declaration.ViaRuntime = model.VerbOf(callee)
		known[callee] = declaration
	}
	site.Declaration = declaration
	if model.IsSubResourceCreate(site.Symbol) && model.IsEviction(buildir.Bare(site.Args[3]).Type()) {
		site.Verb, site.ViaRuntime = model.Evict, true
	}
	return site
}

// link copies a call's edges from the graph. A callback that a function is given counts as handed
// to the call of that function, since a summary must hold for every caller.
func (s *Sites) link(site *Site) {
	i := slices.IndexFunc(s.graphs, func(g *Graph) bool { return g.Lowered(site.CallInstruction) != nil })
	if i < 0 {
		return
	}
	g := s.graphs[i]
	site.Node = g.Lowered(site.CallInstruction)
	args := site.Node.Args
	switch n := site.Node; {
	case n.Name == "":
		site.Bodies, args = s.functions(g, args[0]), args[1:]
	case n.Virtual && g.Dispatches(n), !n.Virtual && (site.Callee == nil || site.Callee.Pkg() == site.Parent().Pkg.Pkg):
		for _, target := range g.Targets(n) {
			site.Bodies = s.with(site.Bodies, target.Func)
		}
	}
	for _, arg := range args {
		if arg != nil && arg.Kind == mir.Function {
			site.Passed = append(site.Passed, s.functions(g, arg)...)
		}
	}
	for _, fn := range slices.Concat(site.Bodies, site.Passed) {
		if s.InTests(fn) == s.InTests(site.Parent()) {
			s.uses[fn] = append(s.uses[fn], site)
		}
	}
}

// functions returns those of this package that a value may be, apart from what its function's callers pass.
func (s *Sites) functions(g *Graph, value *mir.Node) (found []*ir.Function) {
	for _, origin := range g.LocalOrigins(value, nil) {
		if n := origin.Node; n.Op == mir.Closure && !n.Virtual && strings.HasPrefix(string(n.Name), g.Unit.Path+".") {
			found = s.with(found, g.Func(n.Name))
		}
	}
	return found
}

func (s *Sites) with(funcs []*ir.Function, lowered *mir.Func) []*ir.Function {
	if fn := s.bodies[lowered]; fn != nil && !slices.Contains(funcs, fn) {
		return append(funcs, fn)
	}
	return funcs
}
