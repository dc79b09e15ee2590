package process

import (
	"slices"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/callgraph"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/ctxflow"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/mir"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
)

// A Skip is shutdown work that main or a Runnable does not wait for.
type Skip struct {
	At   *mir.Node // what starts the work's goroutine, or the exit that cuts the work short
	Work *mir.Node // a manager's Start, or cleanup
	Host *mir.Func // main, or the Runnable's Start; nil for an exit
}

// Skips returns those that the graph's own unit has a part in.
func Skips(g *callgraph.Graph) (found []Skip) {
	if g.Unit.IsTestCode() || !g.Unit.Main && !g.Unit.Effects.Has(model.MakeRunnable) {
		return nil
	}
	s := newSkipSearch(g)
	exits := s.exits()
	for _, work := range g.Calls(model.RunManager, model.DrainsServer, model.SendsHTTP, model.Get, model.List, model.Create, model.Update,
		model.UpdateStatus, model.Delete, model.DeleteMany, model.Evict) {
		if work.Does(model.RunManager) && (len(exits) > 0 || !ctxflow.CanEnd(g, work.Call, ctxflow.Of(work))) || !s.mayBeShutdownWork(work) {
			continue
		}
		for _, spawn := range s.spawnsOf(work) {
			if !slices.ContainsFunc(found, func(other Skip) bool { return other.At == spawn }) {
				if host := s.leftBehindBy(spawn, work); host != nil {
					found = append(found, Skip{spawn, work.Call, host})
				}
			}
		}
	}
	return append(found, exits...)
}

func (s skipSearch) mayBeShutdownWork(work mir.Target) bool {
	return !work.Call.Unit().IsTestCode() && (work.Does(model.RunManager) || s.waiting[work.Call.Func()] && (work.Effects.Verb() != model.None || ctxflow.IsCleanupCall(s.g, work)))
}

// spawnsOf returns what starts each goroutine in which a manager runs, or in which cleanup follows the shutdown.
func (s skipSearch) spawnsOf(work mir.Target) (spawns []*mir.Node) {
	starts := func(n *mir.Node) bool { return ctxflow.Spawns(s.g, n) || s.followsContext(n) }
	within := func(lead *mir.Node) []*mir.Node {
		if starts(lead) || !lead.IsCall() || s.g.Effects(lead).Has(model.CallLater) && lead != work.Call {
			return nil
		}
		return []*mir.Node{lead}
	}
	for lead := range s.g.Ascend(work.Call, within) {
		if !work.Does(model.RunManager) && !s.followsContext(lead) && !slices.Contains(s.late(lead.Func()), lead) {
			continue
		}
		if !work.Does(model.RunManager) && ctxflow.Spawns(s.g, lead) {
			continue // one that starts only afterwards is as likely to be meant as best effort
		}
		for outer := range s.g.Ascend(lead, within) {
			if starts(outer) && !slices.Contains(spawns, outer) {
				spawns = append(spawns, outer)
			}
		}
	}
	return spawns
}

// leftBehindBy returns the main function or Runnable that finishes at shutdown without waiting for a goroutine, or nil.
func (s skipSearch) leftBehindBy(spawn *mir.Node, work mir.Target) *mir.Func {
	if slices.ContainsFunc(ctxflow.MayJoin(s.g, spawn), s.outlastsShutdown) || s.holdsServer(spawn, work) {
		return nil
	}
	finishes := false
	for at, seen := spawn, map[*mir.Node]bool{}; at != nil && !seen[at]; at = soleLead(s.g, at.Func()) {
		seen[at] = true
		fn := at.Func()
		if block, _ := trap(s.g, mir.Behind(at), map[*mir.Func]*mir.Node{}); block != nil || s.lingers(at) {
			return nil
		}
		finishes = finishes || s.waitsForShutdown(at, work)
		switch roles := s.g.EntryRole(fn); {
		case roles&callgraph.Runs != 0 && !work.Does(model.RunManager), finishes && isMain(s.g, fn):
			return fn
		case roles != 0:
			return nil
		}
	}
	return nil
}

// isMain reports whether a function is main, or the body of a command.
func isMain(g *callgraph.Graph, fn *mir.Func) bool {
	lead := soleLead(g, fn)
	return fn.Unit.Main && fn.Name == model.Symbol(fn.Unit.Path+".main") || lead != nil && lead.Op == mir.Store && model.IsCommandBody(lead.Args[0].Name)
}

// outlastsShutdown tells a join from a select that the shutdown ends as well.
func (s skipSearch) outlastsShutdown(join *mir.Node) bool {
	return join.Op != mir.Receive || !slices.ContainsFunc(join.Args, s.shutdown)
}

// holdsServer reports whether the goroutine stops a gRPC server after the work, since that server's Serve waits for it.
func (s skipSearch) holdsServer(spawn *mir.Node, work mir.Target) bool {
	return slices.ContainsFunc(s.g.Calls(model.DrainsServer), func(stop mir.Target) bool {
		if stop.Name.Owner() == model.HTTPServer {
			return false
		}
		for lead := range s.g.Outward(work.Call) {
			if lead.Func() == stop.Call.Func() && lead != spawn && (stop.Call.Op == mir.Defer || mir.Reaches(lead, stop.Call)) {
				return true
			}
		}
		return false
	})
}

// lingers reports whether a function, behind a node, gives others time once the shutdown has come, by
// a wait that may be for anything.
func (s skipSearch) lingers(at *mir.Node) bool {
	var waits func(n *mir.Node, seen map[*mir.Func]bool) bool
	waits = func(n *mir.Node, seen map[*mir.Func]bool) bool {
		if !n.IsCall() {
			return n.Op == mir.Receive && n.Int == 0
		}
		target := s.g.Target(n)
		if fn := target.Func; fn != nil && !seen[fn] && n.Op != mir.Go {
			seen[fn] = true
			return slices.ContainsFunc(slices.Collect(fn.Nodes()), func(inner *mir.Node) bool { return waits(inner, seen) })
		}
		return target.Effects.Waiting() != model.None || target.Does(model.AwaitGroup)
	}
	return slices.ContainsFunc(s.late(at.Func()), func(n *mir.Node) bool { return mir.Reaches(at, n) && waits(n, map[*mir.Func]bool{}) })
}

// waitsForShutdown reports whether a function goes on, behind a node, to something that ends when the shutdown begins.
func (s skipSearch) waitsForShutdown(at *mir.Node, work mir.Target) bool {
	var waits func(from mir.Cursor, seen map[*mir.Func]bool) bool
	waits = func(from mir.Cursor, seen map[*mir.Func]bool) (found bool) {
		from.Walk(mir.WithoutErrors, func(n *mir.Node) bool {
			switch n.Op {
			case mir.Receive:
				found = found || n.Int == 0 && slices.ContainsFunc(n.Args, s.shutdown)
			case mir.Call:
				switch call := s.g.Target(n); {
				case call.Func != nil && !seen[call.Func]:
					seen[call.Func] = true
					found = found || waits(mir.Entry(call.Func), seen)
				case call.Does(model.Serves):
					found = found || work.Does(model.DrainsServer) && slices.Contains(Stops(s.g, call), work.Call)
				case call.Does(model.RunManager, model.RunElection, model.RunInformer, model.RunLoop):
					found = found || s.shutdown(ctxflow.Of(call))
				}
			}
			return found
		})
		return found
	}
	return waits(mir.Behind(at), map[*mir.Func]bool{})
}
