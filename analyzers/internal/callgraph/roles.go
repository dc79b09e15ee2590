package callgraph

import (
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"
	"honnef.co/go/tools/go/ir"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/buildir"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/source"
)

// A Role is a set of the ways in which a function comes to run.
type Role uint8

// The roles. A function has those of all that call it.
const (
	Reconciles    Role = 1 << iota // a Reconcile method, a reconcile.Func, or a workqueue's worker
	Runs                           // a manager's Runnable
	HandlesEvents                  // an event handler or predicate
	other                          // nothing in the package calls it
)

// Is reports whether fn itself is what the library calls in one of the roles, as a Runnable's Start is.
func (p *Sites) Is(fn *ir.Function, roles Role) bool { return p.entries[fn]&roles != 0 }

// Serves reports whether fn has one of the roles, itself or through a caller in this package.
func (p *Sites) Serves(fn *ir.Function, roles Role) bool { return p.roles[fn]&roles != 0 }

// OnlyHandlesEvents reports whether nothing but event handlers and predicates runs fn.
func (p *Sites) OnlyHandlesEvents(fn *ir.Function) bool { return p.roles[fn] == HandlesEvents }

// IsTestCode reports whether fn stands in a test or in a harness for tests.
func (p *Sites) IsTestCode(fn *ir.Function) bool { return p.harness || p.InTestFile(fn) }

func (p *Sites) findRoles(pass *analysis.Pass) {
	p.entries, p.roles = map[*ir.Function]Role{}, map[*ir.Function]Role{}
	p.harness = source.Imports(pass, model.IsTestLibrary)
	usesRuntime := source.Imports(pass, func(path string) bool { return strings.HasPrefix(path, model.Runtime) })
	for _, fn := range p.Funcs {
		p.findEntries(fn, usesRuntime)
	}
	if len(p.entries) == 0 {
		return
	}
	for _, fn := range p.Funcs {
		p.spread(fn, p.entries[fn])
	}
	for _, fn := range p.Funcs {
		if p.entries[fn] == 0 && fn.Parent() == nil && len(p.Uses(fn)) == 0 {
			p.spread(fn, other)
		}
	}
}

// spread gives roles to fn and to all that it runs. Registering a handler does not run it.
func (p *Sites) spread(fn *ir.Function, roles Role) {
	if roles &^= p.roles[fn]; roles == 0 {
		return
	}
	p.roles[fn] |= roles
	for next := range p.Reached(fn) {
		if !p.Is(next, HandlesEvents) {
			p.spread(next, roles)
		}
	}
}

func (p *Sites) findEntries(fn *ir.Function, usesRuntime bool) {
	switch {
	case model.IsReconcileMethod(fn.Name(), fn.Signature):
		p.entries[fn] |= Reconciles
	case usesRuntime && model.IsRunnableMethod(fn.Name(), fn.Signature):
		p.entries[fn] |= Runs
	case model.HandlesEvents(fn.Name(), fn.Signature):
		p.entries[fn] |= HandlesEvents
	}
	for _, call := range p.In(fn) {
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
	for instruction := range buildir.Instructions(fn) {
		switch v := instruction.(type) {
		case *ir.ChangeType:
			p.enter(fn, p.Functions(v.X), roleOf(v.Type()))
		case *ir.CompositeValue:
			for _, field := range v.Values {
				if held := p.Functions(field); len(held) > 0 {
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

func (p *Sites) takesWork(fn *ir.Function) bool {
	return slices.ContainsFunc(p.In(fn), func(call *Site) bool { return model.Of(call.Symbol).Has(model.TakeWork) })
}

func (p *Sites) enter(from *ir.Function, funcs []*ir.Function, role Role) {
	for _, fn := range funcs {
		if role != 0 && p.InTestFile(fn) == p.InTestFile(from) {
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
