package lifetime

import (
	"slices"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/flow"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/kube"
)

// A Runnable is a function that a manager runs until its context ends.
type Runnable struct {
	Start *flow.Func
	// Added is where the graph's unit gives it to a manager. It is nil if its type says what it is.
	Added *flow.Node
}

// Runnables returns those that the graph's own unit is the first to show to be one.
func Runnables(g *flow.Graph) []Runnable {
	var found []Runnable
	known := map[*flow.Func]bool{}
	note := func(start *flow.Func, evidence *flow.Unit, added *flow.Node) {
		if start != nil && !known[start] {
			if known[start] = true; evidence == g.Unit {
				found = append(found, Runnable{start, added})
			}
		}
	}
	if !g.Unit.Roles.Has(kube.MakeRunnable) && !slices.ContainsFunc(g.Unit.Funcs(), isLeaderElectionMethod) {
		return nil
	}
	for _, u := range g.Units {
		for _, fn := range u.Funcs() {
			if isLeaderElectionMethod(fn) {
				note(g.Func(fn.Name.Owner()+".Start"), u, nil)
			}
			for n := range fn.Nodes() {
				if n.Role == kube.MakeRunnable {
					for _, start := range startsOf(g, n) {
						note(start, u, n)
					}
				}
			}
		}
	}
	return found
}

func isLeaderElectionMethod(fn *flow.Func) bool {
	return fn.Method && fn.Name.Name() == "NeedLeaderElection"
}

func startsOf(g *flow.Graph, box *flow.Node) []*flow.Func {
	if box.Name != kube.RunnableFunc {
		return []*flow.Func{g.Func(box.Name + ".Start")}
	}
	var starts []*flow.Func
	for _, origin := range g.Origins(box.Args[0], nil) {
		if origin.Node.Op == flow.Closure {
			starts = append(starts, g.Func(origin.Node.Name))
		}
	}
	return starts
}

// Hangs returns the loops and blocking calls that a Runnable can reach, and never leave when its
// context ends. Each comes with the calls that lead to it, from Start inward.
func Hangs(g *flow.Graph, start *flow.Func) [][]*flow.Node {
	watched := watchesContext(g, start)
	var found [][]*flow.Node
	seen := map[*flow.Func]bool{}
	var visit func(fn *flow.Func, route []*flow.Node)
	visit = func(fn *flow.Func, route []*flow.Node) {
		seen[fn] = true
		for _, n := range trapsIn(g, fn, watched) {
			found = append(found, append(slices.Clone(route), n))
		}
		for n := range fn.Nodes() {
			if n.Op != flow.Call {
				continue
			}
			switch target := g.Target(n); {
			case target.Func != nil && !seen[target.Func]:
				visit(target.Func, append(route, n))
			case kube.Serves(target.Name) && !watched:
				found = append(found, append(slices.Clone(route), n))
			}
		}
	}
	visit(start, nil)
	return found
}

// watchesContext reports whether anything but a logger gets a Runnable's context.
func watchesContext(g *flow.Graph, start *flow.Func) bool {
	return slices.ContainsFunc(UsesOf(g, Of(flow.Target{Args: start.Params})), func(use flow.Use) bool {
		return use.Unseen || !kube.OnlyLogs(use.Node.Name)
	})
}

// trapsIn returns the outermost loops of a function that have no way out, and its waits for ever.
// The close of a channel that stays open is no way out, nor an error that the context cannot cause.
func trapsIn(g *flow.Graph, fn *flow.Func, watched bool) (traps []*flow.Node) {
	ticks := map[*flow.Block]bool{}
	for n := range fn.Nodes() {
		switch {
		case n.Op != flow.Receive || n.Int != 0 || len(n.Args) > 1:
		case len(n.Args) == 0 || IsEndless(g, n.Args[0]):
			traps = append(traps, n)
		case n.Block.InLoop && staysOpen(g, n.Args[0]):
			ticks[n.Block] = true
		}
	}
	leaves := map[*flow.Block]bool{}
	pending := slices.DeleteFunc(slices.Clone(fn.Blocks), func(b *flow.Block) bool { return len(b.Succs) > 0 })
	for ; len(pending) > 0; pending = pending[1:] {
		if block := pending[0]; !leaves[block] {
			leaves[block] = true
			for _, pred := range block.Preds {
				closes := ticks[pred] && pred.OnClose && pred.Succs[1] == block
				fails := len(ticks) > 0 && !watched && pred.InLoop && pred.OnError && pred.Succs[0] == block
				if !closes && !fails {
					pending = append(pending, pred)
				}
			}
		}
	}
	for n := range fn.Nodes() {
		if n.Op == flow.Loop && !leaves[n.Block] && !slices.ContainsFunc(traps, func(outer *flow.Node) bool { return flow.Reaches(outer, n) }) {
			traps = append(traps, n)
		}
	}
	return traps
}

// staysOpen reports whether a channel is a ticker's, or one that nothing closes.
func staysOpen(g *flow.Graph, channel *flow.Node) bool {
	return !slices.ContainsFunc(g.Origins(channel, nil), func(o flow.Origin) bool {
		n := o.Node
		if n.Op == flow.MakeChan {
			return slices.ContainsFunc(g.Uses(n, nil), func(use flow.Use) bool { return use.Node.Op != flow.Send && use.Node.Op != flow.Receive })
		}
		return Maker(g, n).Name != "time.Tick" && (n.Op != flow.Load || n.Args[0].Name != "time.Ticker.C")
	})
}
