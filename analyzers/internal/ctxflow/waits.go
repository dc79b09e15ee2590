package ctxflow

import (
	"cmp"
	"slices"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/callgraph"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/mir"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
)

// A Wait is a call, or a receive from timers, that shutdown cannot interrupt.
type Wait struct {
	Call    *mir.Node
	Waiting model.Effect // Times for a receive
	// Supply is the call that passes a poll its context, which no shutdown reaches: Call, or one that
	// leads to it. It is nil for a wait that takes none.
	Supply *mir.Node
	Root   *mir.Node // the one call that makes that context, or nil
	// Site is the first node of the graph's own unit that is held up.
	Site  *mir.Node
	Roles callgraph.Role // of what is held up; none for a loop of the controller's own
}

// Waits returns those that the graph's own unit has a part in.
func Waits(g *callgraph.Graph) []Wait {
	if g.Unit.IsTestCode() {
		return nil
	}
	var found []Wait
	for _, call := range WaitingCalls(g) {
		if call.Call.Unit().IsTestCode() {
			continue
		}
		for _, wait := range uninterruptible(g, call) {
			if wait.place(g) {
				found = append(found, wait)
			}
		}
	}
	return found
}

// uninterruptible returns the ways in which a call waits for long with nothing to cut it short.
func uninterruptible(g *callgraph.Graph, call mir.Target) (found []Wait) {
	waiting := waitingOf(call)
	if !takesContext(waiting) {
		if mitigation(g, call) == "" {
			found = append(found, Wait{Call: call.Call, Waiting: waiting})
		}
		return found
	}
	for _, supply := range Detached(g, call) {
		wait := Wait{Call: call.Call, Waiting: waiting, Supply: supply.Call}
		if len(supply.Roots) == 1 && supply.Roots[0].Node.Op == mir.Result {
			wait.Root = supply.Roots[0].Node.Args[0]
		}
		isBounded := waiting == model.PollsUntilTimeout || HasDeadline(g, Of(call))
		if !isBounded || !supply.isOnPurpose(g) {
			found = append(found, wait)
		}
	}
	return found
}

// WaitingCalls returns the sleeps, polls and retries in view, and each wait on timers alone as if that were a call.
func WaitingCalls(g *callgraph.Graph) (found []mir.Target) {
	for _, call := range g.Calls(model.Sleeps, model.Times, model.Polls, model.BacksOff, model.RetriesErrors, model.BacksOffBy,
		model.PollsUntilDone, model.PollsUntilTimeout) {
		if waitingOf(call) != model.Times {
			found = append(found, call)
			continue
		}
		for _, wait := range timerWaits(g, call) {
			if !slices.ContainsFunc(found, func(other mir.Target) bool { return other.Call == wait }) {
				found = append(found, mir.Target{Call: wait, Effects: call.Effects})
			}
		}
	}
	return found
}

// WhyHarmless says why one of those calls is no Wait, for a user who asks.
func WhyHarmless(g *callgraph.Graph, call mir.Target) string {
	switch waiting := waitingOf(call); {
	case call.Call.Unit().IsTestCode():
		return "it is test code"
	case len(uninterruptible(g, call)) > 0:
		return "no reconciler, Runnable or stoppable loop in view waits for it, or it is in a loop that neverstop reports"
	case takesContext(waiting):
		return cmp.Or(WhatMayEnd(g, Of(call)), "it is bounded, and cut loose from its context on purpose")
	}
	return mitigation(g, call)
}

func waitingOf(call mir.Target) model.Effect {
	if call.Name == "time.After" && isAwaitedAtOnce(call.Call) {
		return model.Sleeps
	}
	return call.Effects.Waiting()
}

func takesContext(waiting model.Effect) bool {
	return waiting == model.PollsUntilDone || waiting == model.PollsUntilTimeout
}

// isAwaitedAtOnce reports whether a timer is a sleep:
//
//	<-time.After(d)
func isAwaitedAtOnce(timer *mir.Node) bool {
	channel := timer.Result(0)
	if channel == nil || len(channel.Users) != 1 {
		return false
	}
	wait := channel.Users[0]
	return wait.Op == mir.Receive && len(wait.Args) == 1 && wait.Int == 0 && wait.ID == channel.ID+1
}

// place finds what the wait holds up, and reports whether that is reconciler code, a Runnable or a loop of the controller's own.
func (w *Wait) place(g *callgraph.Graph) bool {
	const served = callgraph.Reconciles | callgraph.Runs
	held, from := HeldUp(g), cmp.Or(w.Supply, w.Call)
	gates := g.Gates(from, held)
	if len(gates) == 0 {
		return false
	}
	w.Roles = g.RolesAt(from, held) & served
	switch {
	case w.Roles == 0:
		return w.placeInOwnLoop(g)
	case w.Roles == callgraph.Runs && isTrapped(g, w.Call):
		return false // a worse defect, which Hangs finds
	}
	i := slices.IndexFunc(gates, func(gate *mir.Node) bool { return g.RolesAt(gate, held)&served != 0 })
	if i < 0 {
		i = slices.IndexFunc(gates, func(gate *mir.Node) bool { return !gate.IsCall() || g.Target(gate).Func == nil }) // it registers an imported one
	}
	switch {
	case g.Here(w.Call):
		w.Site = w.Call
	case w.Supply != nil && g.Here(w.Supply):
		w.Site = innermostTowards(g, w.Supply, w.Call)
	case i >= 0:
		w.Site = gates[i]
	}
	return w.Site != nil
}

// isTrapped reports whether a wait holds up a loop that has no way out.
func isTrapped(g *callgraph.Graph, wait *mir.Node) bool {
	var heads []*mir.Node
	for lead := range g.Ascend(wait, HeldUp(g)) {
		heads = append(heads, loopsAround(lead)...)
	}
	return slices.ContainsFunc(heads, func(head *mir.Node) bool { return IsTrap(g, head) }) ||
		len(heads) > 0 && slices.ContainsFunc(runnableHangs(g).found, func(h Hang) bool { return slices.Contains(heads, h.At) })
}

// innermostTowards returns the last call of the graph's unit on the way from one call to an imported one.
func innermostTowards(g *callgraph.Graph, outer, inner *mir.Node) *mir.Node {
	for _, gate := range g.Gates(inner, nil) {
		for lead := range g.Outward(gate) {
			if lead == outer {
				return gate
			}
		}
	}
	return outer
}
