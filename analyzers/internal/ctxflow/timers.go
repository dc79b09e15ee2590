package ctxflow

import (
	"math"
	"slices"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/callgraph"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/mir"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/valueflow"
)

// timersOf returns the calls that made a channel's timer or ticker, or nil if it may be another
// channel. A timer that is not seen to be made has a target with no arguments.
func timersOf(g *callgraph.Graph, channel *mir.Node) (timers []mir.Target) {
	for _, origin := range g.Origins(channel, nil) {
		switch n := origin.Node; {
		case n.Op == mir.Nil:
		case Maker(g, n).Does(model.Times):
			timers = append(timers, Maker(g, n))
		case n.Op == mir.Load && model.IsTimerChannel(n.Args[0].Name):
			for _, timer := range g.Origins(n.Args[0].Args[0], nil) {
				if maker := Maker(g, timer.Node); maker.Does(model.Times) {
					timers = append(timers, maker)
				} else if timer.Node.Op != mir.Nil {
					timers = append(timers, mir.Target{})
				}
			}
		default:
			return nil
		}
	}
	return timers
}

// timerWaits returns the selects, receives and ranges that wait on a timer or ticker and on nothing else.
func timerWaits(g *callgraph.Graph, timer mir.Target) (waits []*mir.Node) {
	for _, use := range g.Uses(timer.Call.Result(0), func(use valueflow.Use) ([]*mir.Node, bool) {
		return use.Node.Users, use.Node.Op == mir.FieldAddr
	}) {
		n := use.Node
		if n.Op == mir.Receive && n.Int == 0 && !slices.ContainsFunc(n.Args, func(channel *mir.Node) bool { return len(timersOf(g, channel)) == 0 }) {
			waits = append(waits, n)
		}
	}
	return waits
}

// timerMitigation is mitigation for such a wait. It lasts until the first of its timers fires.
func timerMitigation(g *callgraph.Graph, wait *mir.Node) string {
	for _, channel := range wait.Args {
		for _, timer := range timersOf(g, channel) {
			switch length, constant := lengthOf(g, timer); {
			case isDrained(g, timer, wait):
				return "it drains a timer that has been stopped"
			case constant && length < long && len(wait.Args) > 1 && isDeadline(g, timer, wait, channel):
				return isBrief
			}
		}
	}
	pause, known := Wait{Call: wait, Waiting: model.Times}.Pause(g)
	round := inLoop(g, wait)
	return pauseMitigation(g, round, pause, known, func() float64 {
		if !known {
			return math.Inf(1)
		}
		return pause * roundsOf(g, round)
	})
}

// lengthOf returns a timer's least duration, or 0.
func lengthOf(g *callgraph.Graph, timer mir.Target) (length float64, known bool) {
	if len(timer.Args) == 0 {
		return 0, false
	}
	length, known = g.Least(timer.Args[0])
	for _, reset := range methodCalls(g, timer, "Reset") {
		other, constant := g.Least(reset.Args[1])
		length, known = min(length, other), known && constant
	}
	return length, known
}

func methodCalls(g *callgraph.Graph, timer mir.Target, method string) (calls []*mir.Node) {
	if timer.Call == nil {
		return nil
	}
	for _, use := range g.Uses(timer.Call.Result(0), nil) {
		if use.Node.IsCall() && use.Node.Name.Under("time") && use.Node.Name.Name() == method {
			calls = append(calls, use.Node)
		}
	}
	return calls
}

// isDrained reports whether a receive only takes what a timer has sent already:
//
//	if !timer.Stop() { <-timer.C }
func isDrained(g *callgraph.Graph, timer mir.Target, wait *mir.Node) bool {
	return isPlain(wait) && slices.ContainsFunc(methodCalls(g, timer, "Stop"), func(stop *mir.Node) bool {
		return stop.Op == mir.Call && len(stop.Block.Succs) == 2 && slices.Contains(stop.Block.Succs, wait.Block)
	})
}

// isDeadline reports whether a timer is made ahead of a select's loop, and its case leaves the loop.
func isDeadline(g *callgraph.Graph, timer mir.Target, wait, channel *mir.Node) bool {
	isOwn := func(other *mir.Node) bool { return other == channel }
	return (timer.Call.Func() != wait.Func() || !mir.SameLoop(timer.Call, wait)) && len(methodCalls(g, timer, "Reset")) == 0 &&
		!slices.ContainsFunc(casesWhere(wait.Block, isOwn), func(b *mir.Block) bool { return b.InLoop })
}

// Pause returns how long a sleep or a wait on timers takes at least.
func (w Wait) Pause(g *callgraph.Graph) (pause float64, known bool) {
	if w.Waiting == model.Sleeps {
		return g.Least(g.Target(w.Call).Args[0])
	}
	if w.Waiting != model.Times {
		return 0, false
	}
	pause, known = math.Inf(1), true
	for _, channel := range w.Call.Args {
		for _, timer := range timersOf(g, channel) {
			length, constant := lengthOf(g, timer)
			pause, known = min(pause, length), known && constant
		}
	}
	return pause, known
}
