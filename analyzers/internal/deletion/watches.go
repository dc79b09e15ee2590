package deletion

import (
	"slices"

	"honnef.co/go/tools/go/ir"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/buildir"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/callgraph"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
)

// Watches holds the kinds whose events a controller's builder asks for.
type Watches struct {
	Owned, All []model.Symbol
	Complete   bool // no other event can start a pass
}

// watchesOf reads the function that hands a Reconcile method's receiver to a builder.
func watchesOf(sites *callgraph.Sites, reconcile *ir.Function) (w Watches) {
	if reconcile.Signature.Recv() == nil {
		return w
	}
	receiver := model.TypeSymbol(reconcile.Signature.Recv().Type())
	for _, fn := range sites.Funcs {
		for _, call := range sites.In(fn) {
			if model.BuilderCallOf(call.Symbol) == model.CompletesController && !sites.IsTestCode(fn) && typeBehind(call.Args[1]) == receiver {
				return watchesIn(sites, fn)
			}
		}
	}
	return w
}

func watchesIn(sites *callgraph.Sites, setUp *ir.Function) Watches {
	w, begun := Watches{Complete: true}, false
	for _, call := range sites.In(setUp) {
		switch role := model.BuilderCallOf(call.Symbol); role {
		case model.WatchesSubject, model.WatchesOwned, model.WatchesKind:
			begun = begun || role == model.WatchesSubject
			w.All, w.Complete = append(w.All, typeBehind(call.Args[1])), w.Complete && isOneKind(buildir.Bare(call.Args[1]))
			if role == model.WatchesOwned {
				w.Owned = append(w.Owned, typeBehind(call.Args[1]))
			}
		case model.OtherBuilderCall:
			w.Complete = w.Complete && !slices.ContainsFunc(call.Args, isBuilder)
		}
	}
	w.Complete = w.Complete && begun
	return w
}

func typeBehind(v ir.Value) model.Symbol { return model.TypeSymbol(buildir.Bare(v).Type()) }

func isBuilder(v ir.Value) bool { return model.IsBuilder(model.TypeSymbol(v.Type())) }

// isOneKind is false of an unstructured object, and of the source that Watches took before v0.15.
func isOneKind(v ir.Value) bool { return model.IsObject(v.Type()) && !model.IsAnyKind(v.Type()) }
