package process

import (
	"slices"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/callgraph"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/mir"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
)

// A Repeat is a second run of SetupSignalHandler.
type Repeat struct {
	// First and Second are its calls, or this unit's nearest that lead to them, and one call if that repeats.
	First, Second *mir.Node
	// Guarded holds the two nodes, in one function, that lead to them if each has a condition of its own.
	Guarded []*mir.Node
	Call    *mir.Node // the second call itself, in any unit
}

// A setup is a node that runs SetupSignalHandler, itself or through other calls.
type setup struct {
	at   *mir.Node
	call *mir.Node // of SetupSignalHandler
	site *mir.Node // the innermost node of this unit on the way to call, or nil
	sure bool      // whenever at runs, so does call
	once bool      // a sync.Once guards call
}

// Repeats returns the ways in which the graph's own unit makes SetupSignalHandler run twice.
func Repeats(g *callgraph.Graph) []Repeat {
	byFunc := setups(g)
	var found []Repeat
	var initial *setup // one that has run before any function does
	for _, u := range g.Units {
		for _, fn := range u.Funcs() {
			if all := byFunc[fn]; fn.Init && len(all) > 0 && initial == nil && all[0].isSureIn(fn) {
				initial = &all[0]
			}
		}
	}
	for _, fn := range g.Unit.Funcs() {
		all := byFunc[fn]
		for i, second := range all {
			if first, ok := firstOf(g, all[:i], second, initial); ok {
				found = append(found, Repeat{First: first.site, Second: second.site, Call: second.call})
			} else if j := slices.IndexFunc(all[:i], second.mayFollow); j >= 0 {
				found = append(found, Repeat{all[j].site, second.site, []*mir.Node{all[j].at, second.at}, second.call})
			}
		}
	}
	return found
}

// firstOf returns a setup that has run, or will have, when another does.
func firstOf(g *callgraph.Graph, earlier []setup, second setup, initial *setup) (setup, bool) {
	fn := second.at.Func()
	if initial != nil && initial.at.Func() != fn && initial.call != second.call {
		return *initial, true
	}
	for _, first := range earlier {
		if first.clashes(second) {
			return first, true
		}
	}
	reconciles := fn.Entry.Has(model.Reconciles) && second.isSureIn(fn)
	return second, second.sure && !second.once && (isInEveryRound(second.at) || reconciles || callsAgain(g, second.at))
}

func callsAgain(g *callgraph.Graph, n *mir.Node) bool {
	return g.Effects(n).Has(model.CallAgain, model.RunLoop, model.RunForever)
}

// isInEveryRound reports whether a node is in a loop that cannot go round without it.
func isInEveryRound(n *mir.Node) bool {
	if !n.Block.InLoop {
		return false
	}
	for _, block := range slices.Backward(n.Func().Blocks[:n.Block.Index+1]) {
		i := slices.IndexFunc(block.Nodes, func(head *mir.Node) bool { return head.Op == mir.Loop && mir.Reaches(n, head) })
		if i < 0 {
			continue
		}
		head, skipped := block.Nodes[i], false
		mir.Behind(head).Walk(mir.WithoutErrors, func(other *mir.Node) bool {
			skipped = skipped || other == head
			return other == n || other == head || other.ID < head.ID
		})
		return !skipped
	}
	return false
}

func (s setup) isSureIn(fn *mir.Func) bool { return s.sure && mir.Entry(fn).LeadsTo(s.at) }

func (s setup) mayFollow(first setup) bool {
	return first.sure && s.sure && (first.call != s.call || !s.once) && mir.Reaches(first.at, s.at)
}

func (s setup) clashes(second setup) bool {
	if s.call == second.call && (s.once || !s.sure || !second.sure) || !mir.Reaches(s.at, second.at) {
		return false
	}
	return s.sure && mir.Precedes(s.at, second.at) || second.sure && mir.Behind(s.at).LeadsTo(second.at)
}

// setups returns those of each function, in the order of execution.
func setups(g *callgraph.Graph) map[*mir.Func][]setup {
	byFunc := map[*mir.Func][]setup{}
	var pending []setup
	for _, t := range g.Calls(model.SignalContext) {
		pending = append(pending, setup{at: t.Call, call: t.Call, sure: true})
	}
	type key struct {
		fn   *mir.Func
		call *mir.Node
	}
	climbed := map[key]bool{}
	for ; len(pending) > 0; pending = pending[1:] {
		s := pending[0]
		if isFallback(s.at) {
			continue
		}
		if s.site == nil && g.Here(s.at) {
			s.site = s.at
		}
		fn := s.at.Func()
		byFunc[fn] = append(byFunc[fn], s)
		if k := (key{fn, s.call}); !climbed[k] {
			climbed[k] = true
			pending = append(pending, s.outward(g)...)
		}
	}
	for _, all := range byFunc {
		slices.SortStableFunc(all, func(a, b setup) int { return a.at.ID - b.at.ID })
	}
	return byFunc
}

// outward returns the setups that this one makes of the nodes that run its function.
func (s setup) outward(g *callgraph.Graph) []setup {
	fn := s.at.Func()
	sure := s.isSureIn(fn)
	var outer []setup
	for _, lead := range g.Leads(fn) {
		does := g.Effects(lead)
		runs := does.Has(model.CallNow, model.CallAsync, model.CallOnce) || callsAgain(g, lead)
		if runs || lead.IsCall() && g.Target(lead).Func == fn {
			outer = append(outer, setup{lead, s.call, s.site, sure, s.once || does.Has(model.CallOnce)})
		}
	}
	return outer
}

// isFallback reports whether a node runs only where a context or stop channel is still nil.
func isFallback(n *mir.Node) bool {
	return slices.ContainsFunc(n.Block.Preds, func(b *mir.Block) bool {
		return b.Cond != nil && (b.Cond.Kind == mir.Context || b.Cond.Kind == mir.Done) && b.Succs[1] == n.Block && len(n.Block.Preds) == 1
	})
}
