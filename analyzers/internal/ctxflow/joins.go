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
func Joins(g *callgraph.Graph, spawn *mir.Node) []*mir.Node { return joins(g, spawn, isLast) }

// MayJoin is Joins for an analysis that must not overlook one: any signal of the goroutine counts,
// a cancel too, and so does each place where its group or channel leaves view.
func MayJoin(g *callgraph.Graph, spawn *mir.Node) []*mir.Node { return joins(g, spawn, nil) }

func joins(g *callgraph.Graph, spawn *mir.Node, tellsEnd func(*callgraph.Graph, *mir.Node) bool) []*mir.Node {
	var handles []*mir.Node
	inside := map[*mir.Func]bool{}
	if g.Effects(spawn).Has(model.CallAsync) {
		handles = g.Target(spawn).Args[:1:1]
	}
	if g.Effects(spawn).Has(model.CallAsync, model.CallLater) {
		for _, origin := range g.Origins(g.Target(spawn).Arg(mir.Function), nil) {
			handles = append(handles, signalsOf(g, g.Func(origin.Node.Name), tellsEnd, inside)...)
		}
	}
	for _, target := range g.Targets(spawn) {
		handles = append(handles, signalsOf(g, target.Func, tellsEnd, inside)...)
	}
	var found []*mir.Node
	for _, handle := range handles {
		uses := g.UsesOfAliases(handle)
		if handle != nil && handle.Kind == mir.Function { // a cancel
			uses = nil
			for _, ctx := range cancelled(g, handle) {
				uses = append(uses, UsesOf(g, ctx)...)
			}
		}
		for _, use := range uses {
			n := use.Node
			waits := n.Op == mir.Receive && n.Int == 0 || g.Effects(n).Has(model.AwaitGroup)
			if (waits || use.Unseen && tellsEnd == nil) && !inside[n.Func()] && !slices.Contains(found, n) {
				found = append(found, n)
			}
		}
	}
	return found
}

// signalsOf returns the groups, channels and cancels by which a function signals.
func signalsOf(g *callgraph.Graph, fn *mir.Func, tellsEnd func(*callgraph.Graph, *mir.Node) bool, seen map[*mir.Func]bool) (handles []*mir.Node) {
	if fn == nil || seen[fn] {
		return nil
	}
	seen[fn] = true
	for n := range fn.Nodes() {
		if n.Op != mir.Send && n.Op != mir.Call && n.Op != mir.Defer || n.Op != mir.Defer && tellsEnd != nil && !tellsEnd(g, n) {
			continue
		}
		if n.Op == mir.Send || tellsEnd == nil && n.Name == "" && len(cancelled(g, n.Args[0])) > 0 {
			handles = append(handles, n.Args[0])
		} else if target := g.Target(n); target.Does(model.LeaveGroup, model.CloseChannel) {
			handles = append(handles, target.Args[0])
		} else {
			handles = append(handles, signalsOf(g, target.Func, tellsEnd, seen)...)
		}
	}
	return handles
}

// cancelled returns the contexts that a function value is the cancel of.
func cancelled(g *callgraph.Graph, cancel *mir.Node) (contexts []*mir.Node) {
	for _, origin := range g.Origins(cancel, nil) {
		if maker := Maker(g, origin.Node); maker.Does(model.CancelContext, model.ExpireContext, model.NotifyContext) && maker.Call.Result(0) != nil {
			contexts = append(contexts, maker.Call.Result(0))
		}
	}
	return contexts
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
