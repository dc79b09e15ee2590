package process

import (
	"cmp"
	"slices"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/callgraph"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/ctxflow"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/mir"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
)

// A Survival is a manager that a signal stops while the process lives on.
type Survival struct {
	Start *mir.Node
	Block *mir.Node // where the main goroutine stays for ever
}

// Survivals returns the managers in view that run in a goroutine on a signal context, where the
// function that starts the goroutine never returns and nothing else ends the process.
func Survivals(g *callgraph.Graph) []Survival {
	var found []Survival
	for _, start := range g.Calls(model.RunManager) {
		if !IsSignalContext(g, ctxflow.Of(start)) {
			continue
		}
		if spawn := spawnOf(g, start.Call); spawn != nil {
			if block := blockAfter(g, spawn); block != nil {
				found = append(found, Survival{start.Call, block})
			}
		}
	}
	if len(found) > 0 && exitsAfterWaiting(g) {
		return nil
	}
	return found
}

// soleLead returns the one node that runs a function, or nil.
func soleLead(g *callgraph.Graph, fn *mir.Func) *mir.Node {
	if leads := g.Leads(fn); len(leads) == 1 {
		return leads[0]
	}
	return nil
}

// spawnOf returns what starts the goroutine of a call, if that goroutine just ends when the call succeeds.
func spawnOf(g *callgraph.Graph, call *mir.Node) *mir.Node {
	seen := map[*mir.Node]bool{}
	for ; call != nil && !seen[call]; call = soleLead(g, call.Func()) {
		seen[call] = true
		if ctxflow.Spawns(g, call) {
			return call
		}
		if call.Op != mir.Call || mayExit(g, mir.Behind(call), map[*mir.Func]bool{}) || defersExit(g, call.Func()) {
			break
		}
	}
	return nil
}

// mayExit reports whether the process may end from a cursor on, although nothing fails.
func mayExit(g *callgraph.Graph, from mir.Cursor, seen map[*mir.Func]bool) bool {
	exits := false
	return from.Walk(mir.WithoutErrors, func(n *mir.Node) bool {
		exits = exits || n.IsCall() && callExits(g, n, seen)
		return exits || n.Op == mir.Receive && len(n.Args) == 0
	}) || exits
}

func callExits(g *callgraph.Graph, call *mir.Node, seen map[*mir.Func]bool) bool {
	target := g.Target(call)
	if target.Func == nil || seen[target.Func] {
		return target.Does(model.Exit)
	}
	seen[target.Func] = true
	return mayExit(g, mir.Entry(target.Func), seen)
}

func defersExit(g *callgraph.Graph, fn *mir.Func) bool {
	for n := range fn.Nodes() {
		if n.Op == mir.Defer && callExits(g, n, map[*mir.Func]bool{}) {
			return true
		}
	}
	return false
}

// exitsAfterWaiting reports whether anything in view waits, on a channel or as a callback, and
// then ends the process.
func exitsAfterWaiting(g *callgraph.Graph) bool {
	exits := func(call *mir.Node) bool {
		for n := range g.Outward(call) {
			if n.Name == "context.AfterFunc" || n.IsCall() && waitsAhead(n) {
				return true
			}
		}
		return false
	}
	return slices.ContainsFunc(g.Calls(model.Exit), func(exit mir.Target) bool { return isUnprovoked(g, exit.Call) && exits(exit.Call) })
}

// isUnprovoked reports whether a node's function gets to it although nothing fails.
func isUnprovoked(g *callgraph.Graph, exit *mir.Node) bool {
	reached := false
	mir.Entry(exit.Func()).Walk(mir.WithoutErrors, func(n *mir.Node) bool {
		reached = reached || n == exit
		return reached || n.Op == mir.Call && ctxflow.ServesForever(g, g.Target(n))
	})
	return reached
}

// waitsAhead reports whether a node follows a wait on a channel, although nothing fails.
func waitsAhead(n *mir.Node) bool {
	follows := false
	for wait := range n.Func().Nodes() {
		if wait.Op == mir.Receive && len(wait.Args) > 0 && !follows {
			mir.Behind(wait).Walk(mir.WithoutErrors, func(other *mir.Node) bool {
				follows = follows || other == n
				return follows
			})
		}
	}
	return follows
}

// blockAfter returns where the goroutine that runs a node then stays for ever, unless that is not the main one.
func blockAfter(g *callgraph.Graph, spawn *mir.Node) *mir.Node {
	var block *mir.Node
	seen := map[*mir.Node]bool{}
	for at := spawn; at != nil && !seen[at]; at = soleLead(g, at.Func()) {
		seen[at] = true
		if at != spawn && ctxflow.Spawns(g, at) {
			return nil
		}
		if block == nil && (at == spawn || at.Op == mir.Call && g.Target(at).Func != nil) {
			var exits bool
			if block, exits = trap(g, mir.Behind(at), map[*mir.Func]*mir.Node{}); exits {
				return nil
			}
		}
	}
	return block
}

// trap returns a node that blocks for ever if every path from a cursor meets one, and whether some
// path ends the process.
func trap(g *callgraph.Graph, from mir.Cursor, known map[*mir.Func]*mir.Node) (block *mir.Node, exits bool) {
	var loop *mir.Node
	returns := false
	from.Walk(func(b *mir.Block) []*mir.Block { return waysOn(g, b) }, func(n *mir.Node) bool {
		blocks := blocksForever(g, n, known)
		switch {
		case blocks:
			block = n
		case n.Op == mir.Loop:
			loop = n
		}
		returns, exits = returns || n.Op == mir.Return, exits || n.Op == mir.Call && n.Does(model.Exit)
		return blocks
	})
	if returns || exits {
		return nil, exits
	}
	return cmp.Or(block, loop), false
}

// waysOn is mir.WithoutErrors, but in a loop the error may be that of a context which has ended.
func waysOn(g *callgraph.Graph, b *mir.Block) []*mir.Block {
	if b.OnError && !b.InLoop {
		return mir.WithoutErrors(b)
	}
	return ctxflow.WaysOn(g, b)
}

func blocksForever(g *callgraph.Graph, n *mir.Node, known map[*mir.Func]*mir.Node) bool {
	if n.Op != mir.Call || g.Target(n).Func == nil {
		return ctxflow.WaitsForever(g, n)
	}
	fn := g.Target(n).Func
	if _, ok := known[fn]; !ok {
		known[fn] = nil // for a function that calls itself
		known[fn], _ = trap(g, mir.Entry(fn), known)
	}
	return known[fn] != nil
}
