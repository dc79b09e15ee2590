package ctxflow

import (
	"math"
	"slices"
	"time"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/callgraph"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/mir"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/valueflow"
)

// long is the pause from which on a wait holds up shutdown.
const long = float64(time.Second)

const (
	isBrief    = "its pauses add up to less than a second"
	asksItself = "it asks at each round whether the context has ended"
)

// mitigation says why a wait that takes no context is harmless all the same, or is empty.
func mitigation(g *callgraph.Graph, call mir.Target) string {
	if call.Call.Op == mir.Receive {
		return timerMitigation(g, call.Call)
	}
	if mayAsk(g, call.Arg(mir.Function)) {
		return asksItself
	}
	switch waiting := waitingOf(call); waiting {
	case model.Sleeps:
		return sleepMitigation(g, call)
	case model.Polls:
		return ""
	case model.BacksOff, model.RetriesErrors:
		switch total, known := backoffTotal(g, call.Args[0]); {
		case known && total < long:
			return isBrief
		case !known && waiting == model.RetriesErrors:
			return "its backoff is not known, and most are brief"
		}
		return ""
	case model.BacksOffBy:
		if slices.ContainsFunc(call.Args[1:], func(option *mir.Node) bool { return mayHoldContext(g, option, map[*mir.Node]bool{}) }) {
			return "its policy or options may hold a context"
		}
		return ""
	}
	return "it does not wait"
}

func sleepMitigation(g *callgraph.Graph, sleep mir.Target) string {
	pause, known := g.Least(sleep.Args[0])
	round := inLoop(g, sleep.Call)
	return pauseMitigation(g, round, pause, known, func() float64 { return sleepTotal(g, sleep.Args[0], round) })
}

// pauseMitigation holds a pause against the thresholds. round is nil if it is in no loop.
func pauseMitigation(g *callgraph.Graph, round *mir.Node, pause float64, known bool, total func() float64) string {
	switch {
	case pause >= long:
		return ""
	case round == nil:
		return "it pauses once, and is not seen to take a second"
	case known && asksEachRound(g, round):
		return asksItself
	case total() < long:
		return isBrief
	}
	return ""
}

// inLoop returns the node if it is in a loop, or the call in a loop of a helper that always runs it, or nil.
func inLoop(g *callgraph.Graph, n *mir.Node) *mir.Node {
	for lead := range g.Ascend(n, func(lead *mir.Node) []*mir.Node {
		if lead.Op != mir.Call || lead.Block.Index != 0 || g.EntryRole(lead.Func()) != 0 {
			return nil
		}
		return []*mir.Node{lead}
	}) {
		if isCall := lead == n || lead.Op == mir.Call && g.Target(lead).Func != nil; isCall && (lead.Block.InLoop || lead.Func().LoopBody) {
			return lead
		}
	}
	return nil
}

func asksEachRound(g *callgraph.Graph, round *mir.Node) bool {
	seen := map[*mir.Func]bool{}
	for n := range round.Func().Nodes() {
		if (round.Func().LoopBody || mir.SameLoop(n, round)) && asks(g, n, seen) {
			return true
		}
	}
	return false
}

// asks reports whether a node looks at the end of a context or stop channel, itself or through helpers.
func asks(g *callgraph.Graph, n *mir.Node, seen map[*mir.Func]bool) bool {
	if n.Op == mir.Receive {
		return slices.ContainsFunc(n.Args, func(channel *mir.Node) bool { return channel != nil && channel.Type == mir.Signal }) && (n.Int != 0 || len(n.Args) > 1)
	}
	return n.Does(model.AskContext, model.DoneChannel) || n.Op == mir.Call && asksIn(g, g.Target(n).Func, seen)
}

func asksIn(g *callgraph.Graph, fn *mir.Func, seen map[*mir.Func]bool) bool {
	if fn == nil || seen[fn] {
		return false
	}
	seen[fn] = true
	for n := range fn.Nodes() {
		if asks(g, n, seen) {
			return true
		}
	}
	return false
}

// mayAsk is asks for a function value.
func mayAsk(g *callgraph.Graph, value *mir.Node) bool {
	return slices.ContainsFunc(g.Origins(value, nil), func(o valueflow.Origin) bool {
		return o.Node.Op == mir.Closure && asksIn(g, g.Func(o.Node.Name), map[*mir.Func]bool{})
	})
}

// sleepTotal adds up the sleeps of a loop that counts, doubling or not. It is infinite if that is not known.
//
//	for i, pause := 0, time.Millisecond; i < 5; i, pause = i+1, pause*2 { time.Sleep(pause) }
func sleepTotal(g *callgraph.Graph, pause, round *mir.Node) float64 {
	first, factor, known := growth(g, pause)
	rounds := roundsOf(g, round)
	switch {
	case !known || math.IsInf(rounds, 1):
		return math.Inf(1)
	case factor == 1:
		return first * rounds
	}
	return first * (math.Pow(factor, rounds) - 1) / (factor - 1)
}

// roundsOf returns how often a loop that counts runs a node, or infinity.
func roundsOf(g *callgraph.Graph, round *mir.Node) float64 {
	rounds := math.Inf(1)
	for head := range round.Func().Nodes() {
		if head.Op == mir.Loop && len(head.Args) == 1 && mir.SameLoop(head, round) {
			if limit, counts := g.Least(head.Args[0]); counts {
				rounds = min(rounds, limit)
			}
		}
	}
	return rounds
}

// growth returns the first value of a pause, and the constant by which a loop multiplies it.
func growth(g *callgraph.Graph, pause *mir.Node) (first, factor float64, known bool) {
	if first, known = g.Least(pause); known {
		return first, 1, true
	}
	origins := g.Origins(pause, nil)
	if len(origins) != 2 {
		return 0, 0, false
	}
	start, product := origins[0].Node, origins[1].Node
	if _, known = g.Least(start); !known {
		start, product = product, start
	}
	if first, known = g.Least(start); !known || product.Op != mir.Product {
		return 0, 0, false
	}
	if factor, known = g.Least(product.Args[1]); !known {
		factor, known = g.Least(product.Args[0])
	}
	return first, factor, known
}

// backoffTotal adds up the pauses of a wait.Backoff, as far as a second. It ends at its Cap, whatever its Steps.
func backoffTotal(g *callgraph.Graph, backoff *mir.Node) (total float64, known bool) {
	origins := g.Origins(backoff, nil)
	if len(origins) == 1 && model.IsBriefBackoff(origins[0].Node.Name) {
		return 0, true
	}
	settings := g.Settings(backoff)
	known = !settings.Unseen
	field := func(name string) (value float64) {
		if writes := settings.Writes(name); len(writes) > 0 {
			var constant bool
			if writes[0].Op == mir.Store {
				value, constant = g.Least(writes[0].Args[1])
			}
			known = known && constant && len(writes) == 1
		}
		return value
	}
	pause, factor, steps, limit := field("Duration"), max(field("Factor"), 1), field("Steps"), field("Cap")
	for step := 1.0; step < steps && pause > 0 && total < long; step++ {
		total += max(pause, float64(time.Millisecond))
		if pause *= factor; limit > 0 && pause > limit {
			break
		}
	}
	return total, known
}

// mayHoldContext reports whether a backoff library's policy or option is not seen to be free of one.
func mayHoldContext(g *callgraph.Graph, option *mir.Node, seen map[*mir.Node]bool) bool {
	if option == nil || seen[option] {
		return false
	}
	seen[option] = true
	holds := func(part *mir.Node) bool {
		return part != nil && part.Type != model.Duration && part.Op != mir.Const && part.Op != mir.Float && mayHoldContext(g, part, seen)
	}
	return slices.ContainsFunc(g.Origins(option, nil), func(o valueflow.Origin) bool {
		switch n := o.Node; n.Op {
		case mir.Nil:
			return false
		case mir.Closure:
			return mayAsk(g, n)
		case mir.List:
			return slices.ContainsFunc(n.Args, holds)
		case mir.Alloc:
			return !model.IsBackoffPart(n.Type)
		case mir.Box:
			return !model.IsBackoffPart(n.Name)
		default:
			maker := Maker(g, n)
			return !model.IsBackoffPart(maker.Name) && maker.Name != "slices.Clone" || slices.ContainsFunc(maker.Args, holds)
		}
	})
}
