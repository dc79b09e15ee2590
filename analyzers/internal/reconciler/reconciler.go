// Package reconciler tells which functions a controller or a manager runs.
package reconciler

import (
	"go/types"
	"reflect"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"
	"honnef.co/go/tools/go/ir"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/calls"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/source"
)

// Analyzer yields a *Package.
var Analyzer = &analysis.Analyzer{
	Name:       "shutdownlintreconciler",
	Doc:        "find the reconciler code and the Runnables of a package",
	Requires:   []*analysis.Analyzer{calls.Analyzer},
	ResultType: reflect.TypeFor[*Package](),
	Run:        func(pass *analysis.Pass) (any, error) { return build(pass), nil },
}

// A Role is a set of the ways in which a function comes to run.
type Role uint8

// The roles. A function has those of all that call it.
const (
	Reconciles    Role = 1 << iota // a Reconcile method, a reconcile.Func, or a workqueue's worker
	Runs                           // a manager's Runnable
	HandlesEvents                  // an event handler or predicate
	other                          // nothing in the package calls it
)

// A Package holds the roles of a package's functions.
type Package struct {
	graph   *calls.Graph
	entries map[*ir.Function]Role
	roles   map[*ir.Function]Role
	harness bool
}

// Of returns the roles in the pass's package. The pass's analyzer must require Analyzer.
func Of(pass *analysis.Pass) *Package { return pass.ResultOf[Analyzer].(*Package) }

// Is reports whether fn itself is what the library calls in one of the roles, as a Runnable's Start is.
func (p *Package) Is(fn *ir.Function, roles Role) bool { return p.entries[fn]&roles != 0 }

// Serves reports whether fn has one of the roles, itself or through a caller in this package.
func (p *Package) Serves(fn *ir.Function, roles Role) bool { return p.roles[fn]&roles != 0 }

// OnlyHandlesEvents reports whether nothing but event handlers and predicates runs fn.
func (p *Package) OnlyHandlesEvents(fn *ir.Function) bool { return p.roles[fn] == HandlesEvents }

// IsTestCode reports whether fn stands in a test or in a harness for tests.
func (p *Package) IsTestCode(fn *ir.Function) bool { return p.harness || p.graph.InTestFile(fn) }

func build(pass *analysis.Pass) *Package {
	p := &Package{graph: calls.Of(pass), entries: map[*ir.Function]Role{}, roles: map[*ir.Function]Role{}}
	p.harness = source.Imports(pass, model.IsTestLibrary)
	usesRuntime := source.Imports(pass, func(path string) bool { return strings.HasPrefix(path, model.Runtime) })
	for _, fn := range p.graph.Funcs {
		p.findEntries(fn, usesRuntime)
	}
	if len(p.entries) == 0 {
		return p
	}
	for _, fn := range p.graph.Funcs {
		p.spread(fn, p.entries[fn])
	}
	for _, fn := range p.graph.Funcs {
		if p.entries[fn] == 0 && fn.Parent() == nil && len(p.graph.Uses(fn)) == 0 {
			p.spread(fn, other)
		}
	}
	return p
}

// spread gives roles to fn and to all that it runs. Registering a handler does not run it.
func (p *Package) spread(fn *ir.Function, roles Role) {
	if roles &^= p.roles[fn]; roles == 0 {
		return
	}
	p.roles[fn] |= roles
	for next := range p.graph.Reached(fn) {
		if !p.Is(next, HandlesEvents) {
			p.spread(next, roles)
		}
	}
}

func (p *Package) findEntries(fn *ir.Function, usesRuntime bool) {
	switch {
	case model.IsReconcileMethod(fn.Name(), fn.Signature):
		p.entries[fn] |= Reconciles
	case usesRuntime && model.IsRunnableMethod(fn.Name(), fn.Signature):
		p.entries[fn] |= Runs
	case model.HandlesEvents(fn.Name(), fn.Signature):
		p.entries[fn] |= HandlesEvents
	}
	for _, call := range p.graph.In(fn) {
		switch {
		case model.Of(call.Symbol).Has(model.TakeWork):
			p.entries[fn] |= Reconciles
		case len(call.Passed) == 0:
		case model.TakesEventCallback(call.Symbol):
			p.enter(fn, call.Passed, HandlesEvents)
		case slices.ContainsFunc(call.Args, IsQueue), slices.ContainsFunc(call.Bodies, p.takesWork):
			p.enter(fn, call.Passed, Reconciles) // a handler for a shared worker
		}
	}
	for instruction := range calls.Instructions(fn) {
		switch v := instruction.(type) {
		case *ir.ChangeType:
			p.enter(fn, p.graph.Functions(v.X), roleOf(v.Type()))
		case *ir.CompositeValue:
			for _, field := range v.Values {
				if held := p.graph.Functions(field); len(held) > 0 {
					p.enter(fn, held, roleOf(v.Type()))
				}
			}
		}
	}
}

// IsQueue reports whether a value is a workqueue.
func IsQueue(v ir.Value) bool {
	return model.TypeSymbol(v.Type()).Under(model.Workqueue) && types.IsInterface(v.Type())
}

func (p *Package) takesWork(fn *ir.Function) bool {
	return slices.ContainsFunc(p.graph.In(fn), func(call *calls.Call) bool { return model.Of(call.Symbol).Has(model.TakeWork) })
}

func (p *Package) enter(from *ir.Function, funcs []*ir.Function, role Role) {
	for _, fn := range funcs {
		if role != 0 && p.graph.InTestFile(fn) == p.graph.InTestFile(from) {
			p.entries[fn] |= role
		}
	}
}

func roleOf(t types.Type) Role {
	switch {
	case model.IsReconcileFunc(t):
		return Reconciles
	case model.IsRunnableType(t):
		return Runs
	case model.IsEventCallback(t):
		return HandlesEvents
	}
	return 0
}
