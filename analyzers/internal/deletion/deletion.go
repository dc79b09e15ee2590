// Package deletion answers what a reconcile does with an object that is being deleted: to its
// finalizers and to what it owns, when all goes well, when one call fails, and when another object
// has gone first.
//
// It executes each reconciler abstractly, through the user's packages, once for each Scenario, and
// gives the paths as a Graph. The subject is the first object that is read by the request's key. Its
// timestamp and finalizers are set by the scenario, errors and flags are followed exactly, and every
// other condition can go either way. Package finalizer says what counts as an edit and as a delete.
//
// It is unsound in these ways. Two tests of one field of the spec or status are unrelated, so a path
// may be one that no object takes. A pass does not remember the one before it. A retry or a poll runs
// its function once, and a goroutine, or a table of steps that is built elsewhere, is not entered. One object stands for all
// of a list. Where one type in view fits an interface of the user's, it is taken to be the only one.
// A function that can tell no rule anything is summarised; see isWorthEntering.
package deletion

import (
	"reflect"
	"slices"
	"sync"

	"golang.org/x/tools/go/analysis"
	"honnef.co/go/tools/go/ir"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/callgraph"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/finalizer"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/flatir"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/limit"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/source"
)

// Analyzer yields a *Package.
var Analyzer = &analysis.Analyzer{
	Name:       "shutdownlintdeletion",
	Doc:        "execute reconcilers on an object that is being deleted",
	Requires:   []*analysis.Analyzer{flatir.Analyzer, finalizer.Analyzer, callgraph.SitesAnalyzer, limit.Analyzer},
	ResultType: reflect.TypeFor[*Package](),
	Run:        func(pass *analysis.Pass) (any, error) { return run(pass), nil },
}

// Of returns the result for the pass's package. The pass's analyzer must require Analyzer.
func Of(pass *analysis.Pass) *Package { return pass.ResultOf[Analyzer].(*Package) }

// A Package holds the paths of one package's functions.
type Package struct {
	// Reconcilers holds those that edit a finalizer.
	Reconcilers []*Reconciler
	// Others holds the paths of the other functions that lead to an edit, and that nothing here calls.
	Others   []*Graph
	Handlers []Handler

	turn     sync.Mutex
	program  *flatir.Program
	heedless []*flatir.Func
}

// A Reconciler holds the paths of a reconcile in each scenario.
type Reconciler struct {
	Live     *Graph
	Held     *Graph // the subject is deleting, and has the reconciler's finalizers
	Released *Graph // it is deleting, and only another's finalizer holds it
	// LiveSites holds the places that a live subject reaches.
	LiveSites Sites
	Owns      bool // it makes something the owner of an object
	Watches   Watches
}

// Graphs returns all three.
func (r *Reconciler) Graphs() []*Graph { return []*Graph{r.Held, r.Released, r.Live} }

func run(pass *analysis.Pass) *Package {
	p, sites := &Package{program: flatir.Of(pass)}, callgraph.SitesOf(pass)
	for _, fn := range p.program.Funcs {
		switch traits := p.program.TraitsOf(fn); {
		case traits&flatir.Edits != 0 && isReconciler(sites, fn):
			r := p.reconcile(pass, fn)
			r.Watches, r.Owns, p.Reconcilers = watchesOf(sites, fn), traits&flatir.Owns != 0, append(p.Reconcilers, r)
		case traits&flatir.Edits != 0 && fn.Parent() == nil && len(sites.Uses(fn)) == 0:
			entry := &Frame{Func: p.program.Lowered(fn), Own: true}
			p.Others = append(p.Others, execute(pass, p.program, entry, Scenario{}, (*machine).parameters))
		case traits&flatir.Owns != 0 && isReconciler(sites, fn):
			p.heedless = append(p.heedless, p.program.Lowered(fn))
		}
	}
	p.findHandlers(pass, sites)
	return p
}

// isReconciler reports whether a function is given a request, a queue's key, or its subject by a library:
//
//	func (r *Reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error)
//	func (r *Reconciler) Reconcile(ctx context.Context, obj *v1.Mirror) (ctrl.Result, error)
//	func (c *Controller) sync(key string) error { namespace, name, err := cache.SplitMetaNamespaceKey(key) … }
func isReconciler(sites *callgraph.Sites, fn *ir.Function) bool {
	switch {
	case flatir.Takes(fn, model.RequestType):
		return sites.Is(fn, callgraph.Reconciles) || len(sites.Uses(fn)) == 0
	case flatir.Takes(fn, model.ObjectName):
		return sites.Serves(fn, callgraph.Reconciles)
	case takesSubject(fn):
		return len(sites.Uses(fn)) == 0
	}
	return slices.ContainsFunc(sites.In(fn), func(call *callgraph.Site) bool {
		role := model.ObjectCallOf(call.Symbol)
		return role == model.SplitsKey || role == model.ParsesKey
	})
}

// takesSubject reports whether a method makes its type a reconcile.ObjectReconciler.
func takesSubject(fn *ir.Function) bool {
	return model.IsReconcileMethod(fn.Name(), fn.Signature) && len(fn.Params) == 3 && model.IsObject(fn.Params[2].Type())
}

func (p *Package) reconcile(pass *analysis.Pass, fn *ir.Function) *Reconciler {
	entry := &Frame{Func: p.program.Lowered(fn), Own: true}
	in := func(scenario Scenario) *Graph {
		return execute(pass, p.program, entry, scenario, func(m *machine) []*value {
			args := m.parameters()
			if takesSubject(fn) {
				o := m.newObject(entry.Func.Params[2].Name, false)
				args[2], m.subject = m.allocate(2, m.flagged(o, isSubject|isRead, 0), 0), m.of(tuple, o, nil)
			}
			return args
		})
	}
	r := &Reconciler{Live: in(Scenario{}), Held: in(Scenario{Deleting: true}), Released: in(Scenario{Deleting: true, Released: true})}
	r.LiveSites = r.Live.Paths(AnyWay, nil).Sites()
	return r
}

// parameters returns what is known of the entry's: the request, and that its receiver outlives it.
func (m *machine) parameters() []*value {
	args := make([]*value, len(m.Frame.Func.Params))
	for i, param := range m.Frame.Func.Params {
		switch param.Class {
		case flatir.Request:
			args[i] = m.of(key)
		case flatir.Holder:
			args[i] = m.allocate(i, nil, isOutside|isFound)
		}
	}
	return args
}

// Open returns the lines of some instructions, in so far as an importer's finding can have its origin there.
func (p *Package) Open(matches func(*flatir.Instr) bool) []source.Origin {
	return p.program.Exported(matches)
}

// Heedless returns the paths, for a deleting subject, of the reconcilers that own objects and edit
// no finalizer. They are worked out on each call, as that is costly and most rules have no use for them.
func (p *Package) Heedless(pass *analysis.Pass) []*Graph {
	p.turn.Lock()
	defer p.turn.Unlock()
	return mapped(p.heedless, func(f *flatir.Func) *Graph {
		return execute(pass, p.program, &Frame{Func: f, Own: true}, Scenario{Deleting: true, Released: true}, (*machine).parameters)
	})
}
