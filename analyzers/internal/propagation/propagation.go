// Package propagation answers which deletes provably have no propagation policy, and of which kind
// their object is. A helper that takes the object or the options is known by a summary, which crosses
// packages as a fact.
//
// It does not see the kind of an unstructured object, or of one that went through a field or a list
// of interfaces.
package propagation

import (
	"go/types"
	"reflect"
	"slices"

	"golang.org/x/tools/go/analysis"
	"honnef.co/go/tools/go/ir"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/buildir"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/callgraph"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/source"
)

// Analyzer yields a *Package.
var Analyzer = &analysis.Analyzer{
	Name:       "shutdownlintpropagation",
	Doc:        "find the deletes that orphan pods",
	Requires:   []*analysis.Analyzer{callgraph.SitesAnalyzer},
	FactTypes:  []analysis.Fact{new(summary)},
	ResultType: reflect.TypeFor[*Package](),
	Run:        func(pass *analysis.Pass) (any, error) { return run(pass), nil },
}

// Of returns the result for the pass's package. The pass's analyzer must require Analyzer.
func Of(pass *analysis.Pass) *Package { return pass.ResultOf[Analyzer].(*Package) }

// A Package holds the deletes of Jobs and their like.
type Package struct {
	Deletes []Delete
	Open    []source.Origin // the requests that an importer decides on
}

// A Delete is a call that deletes an object of a kind whose pods are orphaned by default.
type Delete struct {
	Call   *callgraph.Site
	Kind   string
	Origin source.Origin // the request
	Excuse string        // why its pods do not run on; empty if they do
}

// A summary lists the deletes in a function that its callers decide on.
type summary struct {
	Open        []open
	DeletesPods bool
}

// AFact implements analysis.Fact.
func (*summary) AFact() {}

// An open delete takes its object, its options or both from parameters, which are counted with the receiver.
type open struct {
	Kind            string // if Object is none
	Object, Options int
	Origin          source.Origin
}

const none = -1

type search struct {
	*callgraph.Sites
	pass        *analysis.Pass
	summaries   map[types.Object]*summary
	seen        map[judged]bool
	deletesPods map[*ir.Function]bool
	found       []Delete
}

type judged struct {
	call *callgraph.Site
	open
}

func run(pass *analysis.Pass) *Package {
	s := &search{Sites: callgraph.SitesOf(pass), pass: pass, summaries: map[types.Object]*summary{}, seen: map[judged]bool{}, deletesPods: map[*ir.Function]bool{}}
	s.findPodDeletes()
	for _, fn := range s.Funcs {
		for _, call := range s.In(fn) {
			s.visit(call)
		}
	}
	s.findPodDeletes()
	for i, d := range s.found {
		if d.Excuse == "" && s.deletesPods[buildir.Outermost(d.Call.Parent())] {
			s.found[i].Excuse = "the same function deletes pods too"
		}
	}
	p := &Package{Deletes: s.found}
	for fn, known := range s.summaries {
		if fn.Pkg() == pass.Pkg && fn.Exported() && (len(known.Open) > 0 || known.DeletesPods) {
			pass.ExportObjectFact(fn, known)
			for _, o := range known.Open {
				p.Open = append(p.Open, o.Origin)
			}
		}
	}
	return p
}

func (s *search) summaryOf(fn types.Object) *summary {
	if s.summaries[fn] == nil {
		if s.summaries[fn] = new(summary); fn.Pkg() != nil && fn.Pkg() != s.pass.Pkg {
			s.pass.ImportObjectFact(fn, s.summaries[fn])
		}
	}
	return s.summaries[fn]
}

// opens returns the deletes that a call makes, in terms of its arguments.
func (s *search) opens(call *callgraph.Site) []open {
	if call.Verb == model.Delete || call.Verb == model.DeleteMany {
		o := open{Origin: call.Origin(), Object: slices.IndexFunc(call.Args, isObject), Options: slices.IndexFunc(call.Args, isOptions)}
		if o.Object == none {
			o.Kind = model.OrphansPods(call.Symbol.Owner())
		}
		return []open{o}
	}
	var all []open
	for _, callee := range s.callees(call) {
		all = append(all, s.summaryOf(callee).Open...)
	}
	return all
}

func (s *search) callees(call *callgraph.Site) []types.Object {
	if len(call.Bodies) == 1 && call.Bodies[0].Object() != nil && len(call.Args) == len(call.Bodies[0].Params) {
		return []types.Object{call.Bodies[0].Object()}
	}
	if call.Callee == nil {
		return nil
	}
	return []types.Object{call.Callee}
}

func (s *search) visit(call *callgraph.Site) {
	if s.IsTestCode(call.Parent()) {
		return
	}
	fn := buildir.Outermost(call.Parent())
	for _, o := range s.opens(call) {
		if s.seen[judged{call, o}] {
			continue
		}
		s.seen[judged{call, o}] = true
		outer, policy := open{Kind: o.Kind, Object: none, Options: none, Origin: o.Origin}, absent
		if o.Object != none {
			outer.Kind, outer.Object = s.kindOf(call.Args[o.Object], fn)
		}
		if outer.Kind == "" && outer.Object == none {
			continue
		}
		if o.Options != none {
			policy, outer.Options = s.policyOf(call.Args[o.Options], fn)
		}
		switch {
		case policy == possible && outer.Kind != "":
			s.found = append(s.found, Delete{call, outer.Kind, o.Origin, "the options may hold a propagation policy"})
		case policy == possible:
		case outer.Object == none && outer.Options == none:
			s.found = append(s.found, Delete{Call: call, Kind: outer.Kind, Origin: o.Origin})
		case fn.Object() != nil && !s.deletesPods[fn]:
			known := s.summaryOf(fn.Object())
			if !slices.Contains(known.Open, outer) {
				known.Open = append(known.Open, outer)
				for _, use := range s.Uses(fn) {
					s.visit(use)
				}
			}
		}
	}
}

func isObject(v ir.Value) bool { return model.IsObject(v.Type()) && !isOptions(v) }

// kindOf returns the kind of an object, if it orphans pods, or else the parameter of fn that it comes from.
func (s *search) kindOf(object ir.Value, fn *ir.Function) (kind string, param int) {
	object = s.Source(object)
	if given, ok := object.(*ir.Parameter); ok && types.IsInterface(given.Type()) {
		return "", slices.Index(fn.Params, given)
	}
	return model.OrphansPods(model.TypeSymbol(object.Type())), none
}

func (s *search) isOfPods(call *callgraph.Site) bool {
	if model.Deleting.Has(call.Verb) && model.IsPod(call.Symbol.Owner()) {
		return true
	}
	isPod := func(v ir.Value) bool { return model.IsPod(model.TypeSymbol(s.Source(v).Type())) }
	return (model.Deleting.Has(call.Verb) || len(s.opens(call)) > 0) && slices.ContainsFunc(call.Args, isPod) ||
		slices.ContainsFunc(s.callees(call), func(callee types.Object) bool { return s.summaryOf(callee).DeletesPods })
}

// findPodDeletes marks the functions that delete pods, as far as the summaries tell so far.
func (s *search) findPodDeletes() {
	for _, fn := range s.Funcs {
		if !s.IsTestCode(fn) && slices.ContainsFunc(s.In(fn), s.isOfPods) {
			s.markDeletesPods(fn)
		}
	}
}

func (s *search) markDeletesPods(fn *ir.Function) {
	if fn == nil || s.deletesPods[fn] {
		return
	}
	if s.deletesPods[fn] = true; fn.Object() != nil {
		s.summaryOf(fn.Object()).DeletesPods = true
	}
	s.markDeletesPods(fn.Parent())
	for _, use := range s.Uses(fn) {
		s.markDeletesPods(use.Parent())
	}
}
