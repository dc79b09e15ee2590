package process

import (
	"slices"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/callgraph"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/ctxflow"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/mir"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
)

type skipSearch struct {
	g        *callgraph.Graph
	shutdown ctxflow.End
	after    map[*mir.Func][]*mir.Node
	waiting  map[*mir.Func]bool // the functions that may run in a goroutine, once the shutdown has come
}

func newSkipSearch(g *callgraph.Graph) skipSearch {
	s := skipSearch{g, Shutdown(g), map[*mir.Func][]*mir.Node{}, map[*mir.Func]bool{}}
	var mark func(n *mir.Node)
	mark = func(n *mir.Node) {
		callees := []*mir.Func{g.Func(n.Name)}
		if n.IsCall() {
			callees = append(callees, g.Target(n).Func)
		}
		for _, fn := range callees {
			if fn != nil && !s.waiting[fn] {
				s.waiting[fn] = true
				for inner := range fn.Nodes() {
					mark(inner)
				}
			}
		}
	}
	for _, call := range g.Calls(model.DoneChannel, model.NotifySignals, model.CallLater) {
		var waits []*mir.Node
		switch {
		case s.followsContext(call.Call):
			mark(call.Args[1])
		case call.Does(model.DoneChannel):
			waits = receivers(g, call.Call.Result(0))
		case call.Does(model.NotifySignals):
			waits = receivers(g, call.Args[0])
		}
		for _, wait := range waits {
			for _, fn := range append(funcsOf(g.Leads(wait.Func())), wait.Func()) { // a helper may do the waiting
				for _, n := range s.late(fn) {
					s.waiting[fn] = true
					mark(n)
				}
			}
		}
	}
	return s
}

func funcsOf(nodes []*mir.Node) (funcs []*mir.Func) {
	for _, n := range nodes {
		funcs = append(funcs, n.Func())
	}
	return funcs
}

// late returns the nodes of a function that run only once the shutdown has come.
func (s skipSearch) late(fn *mir.Func) []*mir.Node {
	if _, known := s.after[fn]; !known {
		s.after[fn] = ctxflow.After(s.g, fn, s.shutdown)
	}
	return s.after[fn]
}

func (s skipSearch) followsContext(n *mir.Node) bool {
	return n.IsCall() && n.Name == "context.AfterFunc" && s.shutdown(n.Args[0])
}

// exits returns the exits that come straight after the first signal, while a manager runs:
//
//	<-ctx.Done()
//	os.Exit(0)
func (s skipSearch) exits() (found []Skip) {
	starts := slices.DeleteFunc(s.g.Calls(model.RunManager), func(start mir.Target) bool {
		return !s.g.Unit.Main || !s.g.Runs(start.Call) || !s.shutdown(ctxflow.Of(start))
	})
	if len(starts) == 0 {
		return nil
	}
	for _, exit := range s.g.Calls(model.Exit) {
		if n := exit.Call; n.Op == mir.Call && s.g.Runs(n) && s.followsFirstSignal(n) {
			found = append(found, Skip{At: n, Work: starts[0].Call})
		}
	}
	return found
}

func (s skipSearch) followsFirstSignal(exit *mir.Node) bool {
	late := s.late(exit.Func())
	i := slices.Index(late, exit)
	if i < 0 {
		return false
	}
	follows := false
	for wait := range exit.Func().Nodes() {
		switch {
		case !mir.Reaches(wait, exit):
		case slices.Contains(late[:i], wait) && takesTime(s.g, wait), wait.Op == mir.Call && s.g.Effects(wait).Has(model.RunManager):
			return false
		case wait.Op == mir.Receive && slices.ContainsFunc(wait.Args, s.shutdown):
			// With no branch between them, the exit depends on no count of signals and no failure.
			follows = !wait.Block.InLoop && (wait.Block == exit.Block || len(wait.Block.Cases) > 0 && slices.Contains(wait.Block.Succs, exit.Block))
		}
	}
	return follows
}
