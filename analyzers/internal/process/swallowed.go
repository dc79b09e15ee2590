package process

import (
	"slices"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/callgraph"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/ctxflow"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/mir"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/valueflow"
)

// A Blocked is a node of a program's main goroutine, with the place where that goroutine may then stay.
type Blocked struct{ After, Block *mir.Node }

// Swallowed returns the calls that ask for SIGTERM, after which main may block on something that the
// signal does not end, while nothing else ends the process:
//
//	signal.Notify(signals, syscall.SIGTERM)
//	<-elected
//	<-signals
func Swallowed(g *callgraph.Graph) (found []Blocked) {
	if !g.Unit.Main {
		return nil
	}
	for _, call := range g.Calls(model.SignalContext, model.NotifyContext, model.NotifySignals) {
		if !call.Does(model.SignalContext) && !askedFor(g, call).numbers[model.SIGTERM] || !runsInMain(g, call.Call) {
			continue
		}
		heard := listeners(g, call)
		block := blockedAfter(g, call.Call, heard, func(n *mir.Node) bool {
			return ctxflow.WaitsForever(g, n) || ctxflow.IsTrap(g, n) || ctxflow.AwaitsElection(g, n) || ctxflow.IsUnanswered(g, n)
		})
		if block != nil && !exitsInBackground(g) && !mayUnregister(g, call) && (runsController(g) || servesCluster(g)) {
			found = append(found, Blocked{call.Call, block})
		}
	}
	return found
}

// listeners returns the nodes that wait for a call's signals, or that run until its context ends.
func listeners(g *callgraph.Graph, call mir.Target) map[*mir.Node]bool {
	uses := ctxflow.UsesOf(g, call.Call.Result(0))
	if call.Does(model.NotifySignals) {
		uses = g.UsesOfAliases(call.Args[0])
	}
	heard := map[*mir.Node]bool{}
	for _, use := range uses {
		heard[use.Node] = use.Node.Op == mir.Receive || use.Node.Op == mir.Call && g.Effects(use.Node).Has(model.RunManager, model.RunElection, model.RunInformer, model.RunLoop)
	}
	return heard
}

// mayUnregister reports whether the program may give SIGTERM its default meaning back, as it does to be killed by a second one.
func mayUnregister(g *callgraph.Graph, call mir.Target) bool {
	isEarly := func(use valueflow.Use) bool { return use.Node.Op != mir.Defer }
	if call.Does(model.NotifyContext) {
		return slices.ContainsFunc(g.Uses(call.Call.Result(1), nil), isEarly)
	}
	return call.Does(model.NotifySignals) && slices.ContainsFunc(g.UsesOfAliases(call.Args[0]), func(use valueflow.Use) bool {
		return use.Unseen || use.Node.IsCall() && use.Node != call.Call && isEarly(use)
	})
}

// exitsInBackground reports whether a goroutine or callback may end the process although nothing fails.
func exitsInBackground(g *callgraph.Graph) bool {
	return slices.ContainsFunc(g.Calls(model.Exit, model.SendSignal), func(exit mir.Target) bool {
		return isUnprovoked(g, exit.Call) && slices.ContainsFunc(slices.Collect(g.Outward(exit.Call)), func(lead *mir.Node) bool {
			isCallback := lead.Op == mir.Store && !model.IsCommandBody(lead.Args[0].Name) && !model.EndsLeadership(lead.Args[0].Name)
			return ctxflow.Spawns(g, lead) || isCallback || lead.Does(model.CallLater) || lead.Op == mir.Store && electionMayEnd(g)
		})
	})
}

func electionMayEnd(g *callgraph.Graph) bool {
	return slices.ContainsFunc(g.Calls(model.RunElection), func(run mir.Target) bool { return !ctxflow.IsEndless(g, ctxflow.Of(run)) })
}

// NeverRunCloses returns the deferred closes that are all that would stop a program's informers or
// workers, where it asks for no signal and blocks for ever:
//
//	defer close(stop)
//	factory.Start(stop)
//	select {}
func NeverRunCloses(g *callgraph.Graph) (found []Blocked) {
	if !g.Unit.Main || !seesController(g.Unit) || g.Mentions(model.SignalContext, model.TrapSignals, model.NotifySignals, model.NotifyContext) {
		return nil
	}
	for _, closing := range g.Calls(model.CloseChannel) {
		deferred := closing.Call
		if leads := g.Leads(deferred.Func()); deferred.Op == mir.Call && len(leads) == 1 {
			deferred = leads[0]
		}
		if deferred.Op != mir.Defer || !runsInMain(g, deferred) {
			continue
		}
		waits, stopsWork := ctxflow.StoppedOnlyBy(g, closing)
		blocks := func(n *mir.Node) bool {
			return ctxflow.WaitsForever(g, n) || ctxflow.IsTrap(g, n) || slices.Contains(waits, n)
		}
		if !stopsWork {
			continue
		}
		if block, _ := firstBlock(g, mir.Behind(deferred), nil, blocks, map[*mir.Func]bool{}); block != nil && runsController(g) {
			found = append(found, Blocked{deferred, block})
		}
	}
	return found
}

// runsInMain reports whether the main goroutine is seen to get to a node.
func runsInMain(g *callgraph.Graph, n *mir.Node) bool {
	for lead := range g.Ascend(n, func(lead *mir.Node) []*mir.Node {
		if ctxflow.Spawns(g, lead) {
			return nil
		}
		return []*mir.Node{lead}
	}) {
		isCommand := lead.Op == mir.Store && model.IsCommandBody(lead.Args[0].Name)
		if !ctxflow.Spawns(g, lead) && (isCommand || g.Here(lead) && lead.Func().Name.Name() == "main") {
			return true
		}
	}
	return false
}

// blockedAfter returns the first node that blocks behind a call, in its function or in that one's callers.
func blockedAfter(g *callgraph.Graph, call *mir.Node, ends map[*mir.Node]bool, blocks func(*mir.Node) bool) *mir.Node {
	seen := map[*mir.Node]bool{}
	for at := call; at != nil && at.Op == mir.Call && !seen[at]; at = soleLead(g, at.Func()) {
		seen[at] = true
		if block, returns := firstBlock(g, mir.Behind(at), ends, blocks, map[*mir.Func]bool{}); block != nil || !returns {
			return block
		}
	}
	return nil
}

// firstBlock returns a node that blocks on some path from a cursor on which nothing fails, short of
// the nodes that end the search, and whether some such path returns.
func firstBlock(g *callgraph.Graph, from mir.Cursor, ends map[*mir.Node]bool, blocks func(*mir.Node) bool, passes map[*mir.Func]bool) (block *mir.Node, returns bool) {
	from.Walk(mir.WithoutErrors, func(n *mir.Node) bool {
		returns = returns || n.Op == mir.Return
		if block != nil || ends[n] {
			return true
		}
		if n.Op != mir.Call || g.Target(n).Func == nil {
			if blocks(n) {
				block = n
			}
			return block != nil
		}
		fn := g.Target(n).Func
		if _, known := passes[fn]; !known {
			passes[fn] = true // for a function that calls itself
			block, passes[fn] = firstBlock(g, mir.Entry(fn), ends, blocks, passes)
		}
		return block != nil || !passes[fn]
	})
	return block, returns
}
