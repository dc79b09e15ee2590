package process

import (
	"slices"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/callgraph"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/ctxflow"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/mir"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/valueflow"
)

// Shutdown returns the End of a program: that of its signal context or of one that a signal cancels,
// a value on the channel that gets SIGTERM, and the end of the context that a Runnable is given.
func Shutdown(g *callgraph.Graph) ctxflow.End {
	s := shutdown{g, map[*mir.Node]bool{}}
	return s.endsWith
}

type shutdown struct {
	g     *callgraph.Graph
	known map[*mir.Node]bool
}

func (s shutdown) endsWith(n *mir.Node) bool {
	if _, asked := s.known[n]; !asked && n != nil {
		s.known[n] = false // for a context that is cancelled when it has ended
		s.known[n] = s.isSignalChannel(n) || s.descends(n)
	}
	return s.known[n]
}

func (s shutdown) isSignalChannel(channel *mir.Node) bool {
	return channel.Kind != mir.Context && channel.Type != mir.Signal && slices.ContainsFunc(s.g.UsesOfAliases(channel), func(use valueflow.Use) bool {
		return use.Node.Does(model.NotifySignals) && mayAskToStop(s.g, s.g.Target(use.Node))
	})
}

// descends reports whether the shutdown ends a context or an ancestor of it, and no deadline does.
func (s shutdown) descends(ctx *mir.Node) bool {
	ancestry := ctxflow.AncestryOf(s.g, ctx)
	if len(ancestry.Makers(model.ExpireContext)) > 0 {
		return false
	}
	return len(ancestry.Makers(model.SignalContext)) > 0 ||
		slices.ContainsFunc(ancestry.Makers(model.NotifyContext), func(notify mir.Target) bool { return mayAskToStop(s.g, notify) }) ||
		slices.ContainsFunc(ancestry.Roots, func(root *mir.Node) bool {
			return root.Op == mir.Param && s.g.EntryRole(root.Func())&callgraph.Runs != 0
		}) ||
		slices.ContainsFunc(ancestry.Stops(), func(stop ctxflow.Stop) bool {
			return stop.Call.Op == mir.Call && s.followsAtOnce(stop.Call)
		})
}

// followsAtOnce reports whether a node runs on the signal, with no work in between.
func (s shutdown) followsAtOnce(n *mir.Node) bool {
	late := ctxflow.After(s.g, n.Func(), s.endsWith)
	i := slices.Index(late, n)
	return i >= 0 && !slices.ContainsFunc(late[:i], func(earlier *mir.Node) bool { return takesTime(s.g, earlier) && mir.Reaches(earlier, n) })
}

// takesTime reports whether a node may wait, or do more than log and cancel.
func takesTime(g *callgraph.Graph, n *mir.Node) bool {
	work := ending{g, false, map[*mir.Func]bool{}, map[*mir.Func]bool{}}
	return n.Op != mir.Defer && (work.works(n) || g.Effects(n).Has(model.DrainsServer))
}

// Stops returns the calls in view that shut down or close the HTTP server that a call serves on,
// other than behind that call's own return.
func Stops(g *callgraph.Graph, serve mir.Target) (stops []*mir.Node) {
	if serve.Name.Owner() != model.HTTPServer {
		return nil
	}
	serving := map[*mir.Func]bool{}
	for at := serve.Call; at != nil && at.Op == mir.Call && !serving[at.Func()]; at = soleLead(g, at.Func()) {
		if at != serve.Call && g.Target(at).Func == nil {
			break // a library is given the function
		}
		serving[at.Func()] = true
	}
	for _, use := range g.UsesOfAliases(serve.Args[0]) {
		if n := use.Node; n.Does(model.DrainsServer, model.ClosesServer) && (!serving[n.Func()] || n.Op == mir.Closure) {
			stops = append(stops, n)
		}
	}
	return stops
}
