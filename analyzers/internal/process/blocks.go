package process

import (
	"cmp"
	"slices"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/flow"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/kube"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/lifetime"
)

// A Survival is a manager that a signal stops while the process lives on.
type Survival struct {
	Start *flow.Node
	Block *flow.Node // where the main goroutine stays for ever
}

// Survivals returns the managers in view that run in a goroutine on a signal context, where the
// function that starts the goroutine never returns and nothing else ends the process.
func Survivals(g *flow.Graph) []Survival {
	var found []Survival
	for _, start := range g.Calls(kube.RunManager) {
		if !IsSignalContext(g, lifetime.Of(start)) {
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
func soleLead(g *flow.Graph, fn *flow.Func) *flow.Node {
	if leads := g.Leads(fn); len(leads) == 1 {
		return leads[0]
	}
	return nil
}

func spawns(g *flow.Graph, n *flow.Node) bool {
	return n.Op == flow.Go || g.RoleOf(n) == kube.CallAsync
}

// spawnOf returns what starts the goroutine of a call, if that goroutine just ends when the call succeeds.
func spawnOf(g *flow.Graph, call *flow.Node) *flow.Node {
	seen := map[*flow.Node]bool{}
	for ; call != nil && !seen[call]; call = soleLead(g, call.Func()) {
		seen[call] = true
		if spawns(g, call) {
			return call
		}
		if call.Op != flow.Call || mayExit(g, behind(call), map[*flow.Func]bool{}) || defersExit(g, call.Func()) {
			break
		}
	}
	return nil
}

// mayExit reports whether the process may end from a cursor on, although nothing fails.
func mayExit(g *flow.Graph, from cursor, seen map[*flow.Func]bool) bool {
	exits := false
	return from.walk(successors, func(n *flow.Node) bool {
		exits = exits || n.IsCall() && callExits(g, n, seen)
		return exits || n.Op == flow.Receive && len(n.Args) == 0
	}) || exits
}

func callExits(g *flow.Graph, call *flow.Node, seen map[*flow.Func]bool) bool {
	target := g.Target(call)
	if target.Func == nil || seen[target.Func] {
		return target.Role == kube.Exit
	}
	seen[target.Func] = true
	return mayExit(g, entry(target.Func), seen)
}

func defersExit(g *flow.Graph, fn *flow.Func) bool {
	for n := range fn.Nodes() {
		if n.Op == flow.Defer && callExits(g, n, map[*flow.Func]bool{}) {
			return true
		}
	}
	return false
}

// exitsAfterWaiting reports whether anything in view waits, on a channel or as a callback, and
// then ends the process.
func exitsAfterWaiting(g *flow.Graph) bool {
	exits := func(call *flow.Node) bool {
		for n := range g.Outward(call) {
			if n.Name == "context.AfterFunc" || n.IsCall() && waitsAhead(n) {
				return true
			}
		}
		return false
	}
	return slices.ContainsFunc(g.Calls(kube.Exit), func(exit flow.Target) bool {
		reached := false
		entry(exit.Call.Func()).walk(successors, func(n *flow.Node) bool {
			reached = reached || n == exit.Call
			return reached || n.Op == flow.Call && servesForever(g, g.Target(n))
		})
		return reached && exits(exit.Call)
	})
}

// waitsAhead reports whether a node follows a wait on a channel, although nothing fails.
func waitsAhead(n *flow.Node) bool {
	follows := false
	for wait := range n.Func().Nodes() {
		if wait.Op == flow.Receive && len(wait.Args) > 0 && !follows {
			behind(wait).walk(successors, func(other *flow.Node) bool {
				follows = follows || other == n
				return follows
			})
		}
	}
	return follows
}

// blockAfter returns where the goroutine that runs a node then stays for ever, unless that is not the main one.
func blockAfter(g *flow.Graph, spawn *flow.Node) *flow.Node {
	var block *flow.Node
	seen := map[*flow.Node]bool{}
	for at := spawn; at != nil && !seen[at]; at = soleLead(g, at.Func()) {
		seen[at] = true
		if at != spawn && spawns(g, at) {
			return nil
		}
		if block == nil && (at == spawn || at.Op == flow.Call && g.Target(at).Func != nil) {
			var exits bool
			if block, exits = trap(g, behind(at), map[*flow.Func]*flow.Node{}); exits {
				return nil
			}
		}
	}
	return block
}

// trap returns a node that blocks for ever if every path from a cursor meets one, and whether some
// path ends the process.
func trap(g *flow.Graph, from cursor, known map[*flow.Func]*flow.Node) (block *flow.Node, exits bool) {
	var loop *flow.Node
	returns := false
	from.walk(func(b *flow.Block) []*flow.Block { return waysOn(g, b) }, func(n *flow.Node) bool {
		blocks := blocksForever(g, n, known)
		switch {
		case blocks:
			block = n
		case n.Op == flow.Loop:
			loop = n
		}
		returns, exits = returns || isReturn(n), exits || n.Op == flow.Call && n.Role == kube.Exit
		return blocks
	})
	if returns || exits {
		return nil, exits
	}
	return cmp.Or(block, loop), false
}

// waysOn is successors, but in a loop the error may be that of a context which has ended.
func waysOn(g *flow.Graph, b *flow.Block) []*flow.Block {
	switch {
	case lifetime.RangesOverTicker(g, b):
		return b.Succs[:1]
	case b.InLoop:
		return b.Succs
	}
	return successors(b)
}

func blocksForever(g *flow.Graph, n *flow.Node, known map[*flow.Func]*flow.Node) bool {
	if n.Op == flow.Receive {
		return n.Int == 0 && !slices.ContainsFunc(n.Args, func(channel *flow.Node) bool { return !lifetime.IsEndless(g, channel) })
	}
	if n.Op != flow.Call {
		return false
	}
	target := g.Target(n)
	if fn := target.Func; fn != nil {
		if _, ok := known[fn]; !ok {
			known[fn] = nil // for a function that calls itself
			known[fn], _ = trap(g, entry(fn), known)
		}
		return known[fn] != nil
	}
	return target.Role == kube.RunForever || servesForever(g, target) || target.Role == kube.RunLoop && lifetime.IsEndless(g, lifetime.Of(target))
}

// servesForever reports whether a call runs an HTTP server that nothing can shut down.
func servesForever(g *flow.Graph, call flow.Target) bool {
	if !kube.Serves(call.Name) || call.Name.Owner() != kube.HTTPServer {
		return kube.Serves(call.Name) && call.Name.Owner() == "net/http"
	}
	return !slices.ContainsFunc(g.Origins(call.Args[0], nil), func(server flow.Origin) bool {
		return server.Node.Op != flow.Alloc || slices.ContainsFunc(g.Uses(server.Node, nil), func(use flow.Use) bool {
			return use.Unseen || use.Node.Op != flow.FieldAddr && use.Node.Op != flow.Store && !kube.Serves(use.Node.Name)
		})
	})
}
