package ctxflow

import (
	"slices"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/callgraph"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/mir"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/valueflow"
)

// A Hang is a loop or blocking call that a Runnable can reach, and never leaves when its context ends.
type Hang struct {
	At *mir.Node
	// Site is the last node of the graph's own unit on the way there, or where that unit adds the Runnable.
	Site *mir.Node
}

// Hangs returns those of the Runnables that the graph's own unit declares or adds.
func Hangs(g *callgraph.Graph) (found []Hang) {
	for _, runnable := range g.Runnables() {
		watched := watchesContext(g, runnable.Start)
		seen := map[*mir.Func]bool{}
		var visit func(fn *mir.Func, outer *mir.Node)
		visit = func(fn *mir.Func, outer *mir.Node) {
			seen[fn] = true
			site := func(n *mir.Node) *mir.Node {
				if g.Here(n) {
					return n
				}
				return outer
			}
			for _, n := range trapsIn(g, fn, watched) {
				found = append(found, Hang{n, site(n)})
			}
			for n := range fn.Nodes() {
				if n.Op != mir.Call {
					continue
				}
				switch target := g.Target(n); {
				case target.Func != nil && !seen[target.Func]:
					visit(target.Func, site(n))
				case target.Does(model.Serves) && !watched:
					found = append(found, Hang{n, site(n)})
				}
			}
		}
		visit(runnable.Start, runnable.Added)
	}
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
