package ctxflow

import (
	"slices"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/callgraph"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/mir"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/valueflow"
)

// A Runnable is a function that a manager runs until its context ends.
type Runnable struct {
	Start *mir.Func
	// Added is where the graph's unit gives it to a manager. It is nil if its type says what it is.
	Added *mir.Node
}

// Runnables returns those that the graph's own unit is the first to show to be one.
func Runnables(g *callgraph.Graph) []Runnable {
	var found []Runnable
	known := map[*mir.Func]bool{}
	note := func(start *mir.Func, evidence *mir.Unit, added *mir.Node) {
		if start != nil && !known[start] {
			if known[start] = true; evidence == g.Unit {
				found = append(found, Runnable{start, added})
			}
		}
	}
	if !g.Unit.Effects.Has(model.MakeRunnable) && !slices.ContainsFunc(g.Unit.Funcs(), isLeaderElectionMethod) {
		return nil
	}
	for _, u := range g.Units {
		for _, fn := range u.Funcs() {
			if isLeaderElectionMethod(fn) {
				note(g.Func(fn.Name.Owner()+".Start"), u, nil)
			}
			for n := range fn.Nodes() {
				if n.Does(model.MakeRunnable) {
					for _, start := range startsOf(g, n) {
						note(start, u, n)
					}
				}
			}
		}
	}
	return found
}

func isLeaderElectionMethod(fn *mir.Func) bool {
	return fn.Method && fn.Name.Name() == "NeedLeaderElection"
}

func startsOf(g *callgraph.Graph, box *mir.Node) []*mir.Func {
	if box.Name != model.RunnableFunc {
		return []*mir.Func{g.Func(box.Name + ".Start")}
	}
	var starts []*mir.Func
	for _, origin := range g.Origins(box.Args[0], nil) {
		if origin.Node.Op == mir.Closure {
			starts = append(starts, g.Func(origin.Node.Name))
		}
	}
	return starts
}

// Hangs returns the loops and blocking calls that a Runnable can reach, and never leave when its
// context ends. Each comes with the calls that lead to it, from Start inward.
func Hangs(g *callgraph.Graph, start *mir.Func) [][]*mir.Node {
	watched := watchesContext(g, start)
	var found [][]*mir.Node
	seen := map[*mir.Func]bool{}
	var visit func(fn *mir.Func, route []*mir.Node)
	visit = func(fn *mir.Func, route []*mir.Node) {
		seen[fn] = true
		for _, n := range trapsIn(g, fn, watched) {
			found = append(found, append(slices.Clone(route), n))
		}
		for n := range fn.Nodes() {
			if n.Op != mir.Call {
				continue
			}
			switch target := g.Target(n); {
			case target.Func != nil && !seen[target.Func]:
				visit(target.Func, append(route, n))
			case model.Of(target.Name).Has(model.Serves) && !watched:
				found = append(found, append(slices.Clone(route), n))
			}
		}
	}
	visit(start, nil)
	return found
}

// watchesContext reports whether anything but a logger gets a Runnable's context.
func watchesContext(g *callgraph.Graph, start *mir.Func) bool {
	return slices.ContainsFunc(UsesOf(g, Of(mir.Target{Args: start.Params})), func(use valueflow.Use) bool {
		return use.Unseen || !model.OnlyLogs(use.Node.Name)
	})
}

// trapsIn returns the outermost loops of a function that have no way out, and its waits for ever.
// The close of a channel that stays open is no way out, nor an error that the context cannot cause.
func trapsIn(g *callgraph.Graph, fn *mir.Func, watched bool) (traps []*mir.Node) {
	ticks := map[*mir.Block]bool{}
	for n := range fn.Nodes() {
		switch {
		case n.Op != mir.Receive || n.Int != 0 || len(n.Args) > 1:
		case len(n.Args) == 0 || IsEndless(g, n.Args[0]):
			traps = append(traps, n)
		case n.Block.InLoop && staysOpen(g, n.Args[0]):
			ticks[n.Block] = true
		}
	}
	leaves := map[*mir.Block]bool{}
	pending := slices.DeleteFunc(slices.Clone(fn.Blocks), func(b *mir.Block) bool { return len(b.Succs) > 0 })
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
		if n.Op == mir.Loop && !leaves[n.Block] && !slices.ContainsFunc(traps, func(outer *mir.Node) bool { return mir.Reaches(outer, n) }) {
			traps = append(traps, n)
		}
	}
	return traps
}

// staysOpen reports whether a channel is a ticker's, or one that nothing closes.
func staysOpen(g *callgraph.Graph, channel *mir.Node) bool {
	return !slices.ContainsFunc(g.Origins(channel, nil), func(o valueflow.Origin) bool {
		n := o.Node
		if n.Op == mir.MakeChan {
			return slices.ContainsFunc(g.Uses(n, nil), func(use valueflow.Use) bool { return use.Node.Op != mir.Send && use.Node.Op != mir.Receive })
		}
		return Maker(g, n).Name != "time.Tick" && (n.Op != mir.Load || n.Args[0].Name != "time.Ticker.C")
	})
}
