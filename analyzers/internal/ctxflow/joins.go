package ctxflow

import (
	"slices"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/callgraph"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/mir"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
)

// Spawns reports whether a node starts a goroutine, itself or through a group.
func Spawns(g *callgraph.Graph, n *mir.Node) bool {
	return n.Op == mir.Go || g.Effects(n).Has(model.CallAsync)
}

// Joins returns the nodes in view that wait for the end of the goroutine which a node starts: its
// group's Wait, and each receive or select on a channel by which it says that it is done.
//
//	group.Go(work); group.Wait()
//	go func() { defer wg.Done(); work() }(); wg.Wait()
//	go func() { done <- work() }(); <-done
func Joins(g *callgraph.Graph, spawn *mir.Node) []*mir.Node {
	var handles []*mir.Node
	inside := map[*mir.Func]bool{}
	if g.Effects(spawn).Has(model.CallAsync) {
		handles = g.Target(spawn).Args[:1:1]
		for _, origin := range g.Origins(g.Target(spawn).Arg(mir.Function), nil) {
			handles = append(handles, lastSignals(g, g.Func(origin.Node.Name), inside)...)
		}
	}
	for _, target := range g.Targets(spawn) {
		handles = append(handles, lastSignals(g, target.Func, inside)...)
	}
	var joins []*mir.Node
	for _, handle := range handles {
		for _, use := range g.UsesOfAliases(handle) {
			n := use.Node
			if (n.Op == mir.Receive && n.Int == 0 || g.Effects(n).Has(model.AwaitGroup)) && !inside[n.Func()] && !slices.Contains(joins, n) {
				joins = append(joins, n)
			}
		}
	}
	return joins
}

// lastSignals returns the groups and channels that a function signals on when its work is done.
func lastSignals(g *callgraph.Graph, fn *mir.Func, seen map[*mir.Func]bool) (handles []*mir.Node) {
	if fn == nil || seen[fn] {
		return nil
	}
	seen[fn] = true
	for n := range fn.Nodes() {
		if n.Op != mir.Send && n.Op != mir.Call && n.Op != mir.Defer || n.Op != mir.Defer && !isLast(g, n) {
			continue
		}
		if n.Op == mir.Send {
			handles = append(handles, n.Args[0])
		} else if target := g.Target(n); target.Does(model.LeaveGroup, model.CloseChannel) {
			handles = append(handles, target.Args[0])
		} else {
			handles = append(handles, lastSignals(g, target.Func, seen)...)
		}
	}
	return handles
}

// isLast reports whether nothing that can take time follows a node in its function.
func isLast(g *callgraph.Graph, n *mir.Node) bool {
	last := true
	mir.Behind(n).Walk(mir.AnyWay, func(next *mir.Node) bool {
		waits := next.Op == mir.Receive || next.Op == mir.Loop
		works := next.Op == mir.Call && !g.Effects(next).Has(model.Logs, model.LeaveGroup, model.CloseChannel)
		last = last && !waits && !works
		return !last
	})
	return last
}

// HeldUp is the redirect that follows a wait to all that cannot go on before it ends. From a
// goroutine that is each join that waits for nothing else, and from a handler that a library calls, nothing.
func HeldUp(g *callgraph.Graph) callgraph.Redirect {
	return func(lead *mir.Node) []*mir.Node {
		switch {
		case Spawns(g, lead):
			return slices.DeleteFunc(Joins(g, lead), func(join *mir.Node) bool { return join.Op == mir.Receive && len(join.Args) > 1 })
		case g.Effects(lead).Has(model.CallLater), lead.Op == mir.Store && model.Of(lead.Args[0].Name).Has(model.CallLater):
			return nil
		}
		return []*mir.Node{lead}
	}
}
