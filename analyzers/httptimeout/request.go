package httptimeout

import (
	"slices"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/callgraph"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/ctxflow"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/mir"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/valueflow"
)

// A lifetime says what can end a request's context. The later ones bound it more.
type lifetime uint8

const (
	cannotEnd lifetime = iota
	canEnd
	hasDeadline
)

// contextOf returns the most that bounds a request on any path. It fails for one that is not made in view.
func contextOf(g *callgraph.Graph, send mir.Target) (most lifetime, seen bool) {
	if send.Name.Name() != "Do" {
		return cannotEnd, true
	}
	for _, origin := range g.Origins(send.Args[1], nil) {
		switch maker := ctxflow.Maker(g, origin.Node); {
		case origin.Node.Op == mir.Nil:
		case origin.Node.Op == mir.Alloc && len(valueflow.Stores(origin.Node)) == 0:
			seen = true
		case !maker.Does(model.NewRequest):
			return 0, false
		case maker.Arg(mir.Context) == nil:
			seen = true
		case slices.ContainsFunc(ctxflow.Endless(g, maker), func(h ctxflow.EndlessCall) bool { return g.Here(h.Call) }):
			seen = true
		case len(ctxflow.AncestryOf(g, maker.Arg(mir.Context)).Makers(model.ExpireContext)) > 0 || ctxflow.HasDeadline(g, maker.Arg(mir.Context)):
			most, seen = hasDeadline, true
		default:
			most, seen = max(most, canEnd), true
		}
	}
	return most, seen
}
