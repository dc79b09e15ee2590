package deletion

import (
	"go/types"
	"slices"

	"golang.org/x/tools/go/analysis"
	"honnef.co/go/tools/go/ir"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/callgraph"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/mir"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/valueflow"
)

// A Handler holds the paths of an informer's delete handler for each of the two things that it can be given.
type Handler struct {
	Func              *ir.Function
	Object, Tombstone *Graph
}

func (p *Package) findHandlers(pass *analysis.Pass, sites *callgraph.Sites) {
	for _, fn := range p.program.Funcs {
		if last := len(fn.Params) - 1; last < 0 || last > 1 || fn.Signature.Results().Len() > 0 || !types.IsInterface(fn.Params[last].Type()) {
			continue
		}
		handles := false
		sites.Ask(fn, func(g *callgraph.Graph, lowered *mir.Func) { handles = handlesDeletes(g, lowered) })
		if handles {
			p.Handlers = append(p.Handlers, p.handler(pass, fn))
		}
	}
}

// handlesDeletes reports whether a function is given to client-go as a delete handler:
//
//	cache.ResourceEventHandlerFuncs{DeleteFunc: fn}
//	informer.AddEventHandler(x) // fn is x's OnDelete
func handlesDeletes(g *callgraph.Graph, fn *mir.Func) bool {
	if fn.Method && fn.Name.Name() == "OnDelete" {
		for _, box := range g.Registrations(fn) {
			if box.Does(model.HandlesEvents) {
				return true
			}
		}
	}
	return slices.ContainsFunc(g.Callers(fn).Handed, func(use valueflow.Use) bool {
		return use.Node.Op == mir.Store && model.IsDeleteHandlerField(use.Node.Args[0].Name)
	})
}

func (p *Package) handler(pass *analysis.Pass, fn *ir.Function) Handler {
	entry := &Frame{Func: p.program.Lowered(fn), Own: true}
	given := func(k kind) *Graph {
		return execute(pass, p.program, entry, Scenario{}, func(m *machine) []*value {
			args := make([]*value, len(entry.Func.Params))
			args[len(args)-1] = m.of(k)
			return args
		})
	}
	return Handler{Func: fn, Object: given(lastKnown), Tombstone: given(tombstone)}
}
