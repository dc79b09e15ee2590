package queueshutdown

import (
	"slices"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/callgraph"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/ctxflow"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/mir"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/valueflow"
)

// returnsOnlyAtStop reports whether a start's function goes on to return only by an error, or behind a
// last wait for the signal to stop:
//
//	go c.work()
//	<-ctx.Done()
func returnsOnlyAtStop(g *callgraph.Graph, start *mir.Node) bool {
	var last *mir.Node
	for n := range start.Func().Nodes() {
		if n.Op == mir.Receive && n.Int == 0 && n.ID > start.ID {
			last = n
		}
	}
	if last == nil || len(last.Args) == 0 || returnsAround(start, last) {
		return false
	}
	isStop := func(channel *mir.Node) bool { return isStopSignal(g, start, last, channel) }
	// Beside the signal, the select of a loop may wait for work, if its other cases go round again.
	return slices.ContainsFunc(last.Args, isStop) &&
		(!slices.ContainsFunc(last.Args, func(channel *mir.Node) bool { return !isStop(channel) }) || last.Block.InLoop && returnsAfter(last) == 1)
}

// returnsAround reports whether a function can return between a start and a wait, other than by an error.
func returnsAround(start, wait *mir.Node) bool {
	return len(exits(start.Block, wait.Block)) > 0
}

// returnsAfter counts the ways out of the loop that a wait stands in.
func returnsAfter(wait *mir.Node) (count int) {
	for _, block := range wait.Func().Blocks[wait.Block.Index:] {
		for _, succ := range block.Succs {
			if block.InLoop && !succ.InLoop && len(exits(succ, nil)) > 0 {
				count++
			}
		}
	}
	return count
}

// exits returns the returning blocks that one reaches without an error, and without passing another.
func exits(from, avoided *mir.Block) (found []*mir.Block) {
	seen := map[*mir.Block]bool{avoided: true}
	for pending := []*mir.Block{from}; len(pending) > 0; pending = pending[1:] {
		block := pending[0]
		if seen[block] {
			continue
		}
		seen[block] = true
		if slices.ContainsFunc(block.Nodes, func(n *mir.Node) bool { return n.Op == mir.Return }) {
			found = append(found, block)
		}
		if pending = append(pending, block.Succs...); block.OnError {
			pending = slices.Delete(pending, len(pending)-2, len(pending)-1)
		}
	}
	return found
}

// isStopSignal tells the channel that ends a start's function from a deadline and from a sign of readiness.
func isStopSignal(g *callgraph.Graph, start, wait, channel *mir.Node) bool {
	if channel == nil || channel.Type != mir.Signal || !ctxflow.CanEnd(g, wait, channel) {
		return false
	}
	if param := stopParam(g, start); param != nil {
		return slices.ContainsFunc(g.LocalOrigins(channel, throughDone(g)), func(o valueflow.Origin) bool {
			return o.Node == param || runsOn(g, start, o.Node)
		})
	}
	return !slices.ContainsFunc(g.LocalOrigins(channel, throughDone(g)), func(o valueflow.Origin) bool {
		return o.Node.Op == mir.Param || ctxflow.Maker(g, o.Node).Does(model.ExpireContext) || o.Node.Op == mir.MakeChan && isClosedUnder(g, o.Node, start.Func())
	})
}

// throughDone is a step from a Done channel to its context, and from there through wrappers and
// through a WithCancel whose cancel is only deferred.
func throughDone(g *callgraph.Graph) valueflow.Step {
	return func(n *mir.Node) ([]*mir.Node, bool) {
		maker := ctxflow.Maker(g, n)
		passes := maker.Does(model.DoneChannel, model.WrapContext, model.NotifyContext) || maker.Does(model.CancelContext) &&
			!slices.ContainsFunc(g.Uses(maker.Call.Result(1), nil), func(use valueflow.Use) bool { return use.Node.Op != mir.Defer || use.Node.Func() != n.Func() })
		if !passes || ctxflow.Of(maker) == nil {
			return nil, false
		}
		return []*mir.Node{ctxflow.Of(maker)}, true
	}
}

// isClosedUnder reports whether a function makes a channel itself, or leads to its close: then that says
// that the workers are ready or have ended.
func isClosedUnder(g *callgraph.Graph, channel *mir.Node, fn *mir.Func) bool {
	return channel.Func() == fn || slices.ContainsFunc(g.Uses(channel, nil), func(use valueflow.Use) bool {
		return (use.Node.Does(model.CloseChannel) || use.Node.Op == mir.Send) &&
			slices.ContainsFunc(slices.Collect(g.Outward(use.Node)), func(n *mir.Node) bool { return n.Func() == fn })
	})
}
