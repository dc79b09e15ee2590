// Package process tells what a program does with signals, and when it ends.
package process

import (
	"slices"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/callgraph"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/ctxflow"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/mir"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
)

// controllerEffects are those of the calls that show a controller.
var controllerEffects = []model.Effect{model.NewManager, model.RunManager, model.RunInformer, model.StartInformers, model.NewQueue}

// runsController reports whether the graph's own unit is seen to run a controller.
func runsController(g *callgraph.Graph) bool {
	return slices.ContainsFunc(g.Calls(controllerEffects...), func(t mir.Target) bool { return g.Runs(t.Call) })
}

// seesController reports whether a unit or one of its imports has a controller.
func seesController(u *mir.Unit) bool { return u.Sees.Has(controllerEffects...) }

// servesCluster reports whether a program drains a server, and has to do with Kubernetes: a webhook, say.
func servesCluster(g *callgraph.Graph) bool {
	return g.Unit.Main && slices.ContainsFunc(g.Calls(model.DrainsServer), func(t mir.Target) bool { return g.Runs(t.Call) }) &&
		g.Mentions(model.ImportsKubernetes)
}

// An Interrupt is a call that asks for SIGINT, or for SIGKILL, which cannot be caught.
type Interrupt struct {
	Call *mir.Node
	List *mir.Node // the literal that holds its signals, if they are not the call's own arguments
	// Kill means that it asks for SIGKILL and not for SIGINT.
	Kill bool
}

// IsWhole reports whether the call's own package shows all that matters: it is a program, or it
// has a controller and the call's function is given no context that SIGTERM might end.
func (i Interrupt) IsWhole() bool {
	u := i.Call.Unit()
	for fn := i.Call.Func(); fn != nil && !u.Main; fn = fn.Parent {
		if ctxflow.Of(mir.Target{Args: fn.Params}) != nil {
			return false
		}
	}
	return u.Main || seesController(u)
}

// InterruptsAlone returns the calls in view that ask for SIGINT, in a controller where none may ask for SIGTERM.
func InterruptsAlone(g *callgraph.Graph) []Interrupt {
	if !g.Mentions(model.NotifySignals, model.NotifyContext) || termHandler(g) != nil || !runsController(g) && !servesCluster(g) {
		return nil
	}
	var found []Interrupt
	for _, notify := range g.Calls(model.NotifySignals, model.NotifyContext) {
		if asked := askedFor(g, notify); asked.numbers[model.SIGINT] || asked.numbers[model.SIGKILL] {
			found = append(found, Interrupt{notify.Call, asked.list, !asked.numbers[model.SIGINT]})
		}
	}
	return found
}

// termHandler returns a call in view that may ask for SIGTERM, or nil.
func termHandler(g *callgraph.Graph) *mir.Node {
	for _, call := range g.Calls(model.SignalContext, model.TrapSignals, model.NotifySignals, model.NotifyContext) {
		if call.Does(model.SignalContext, model.TrapSignals) {
			return call.Call
		}
		if asked := askedFor(g, call); asked.unknown || len(asked.numbers) == 0 || asked.numbers[model.SIGTERM] {
			return call.Call
		}
	}
	return nil
}

// WhySignalsSuffice says why a call that asks for signals is no Interrupt, for a user who asks.
func WhySignalsSuffice(g *callgraph.Graph) string {
	switch handler := termHandler(g); {
	case handler != nil:
		return "the call at " + handler.Where() + " may ask for SIGTERM"
	case !runsController(g) && !servesCluster(g):
		return "this package is not seen to run a controller"
	}
	return "it asks for neither SIGINT nor SIGKILL, or only the program that imports this package can tell"
}

// signals are those that a call may ask for. Asking for none is asking for all.
type signals struct {
	numbers map[int64]bool
	unknown bool
	list    *mir.Node
}

func askedFor(g *callgraph.Graph, notify mir.Target) signals {
	asked := signals{numbers: map[int64]bool{}}
	asked.add(g, notify.Args[1:])
	return asked
}

func (s *signals) add(g *callgraph.Graph, values []*mir.Node) {
	for _, value := range values {
		s.unknown = s.unknown || value == nil
		for _, origin := range g.Origins(value, nil) {
			switch n := origin.Node; {
			case n.Op == mir.Const:
				s.numbers[n.Int] = true
			case n.Op == mir.Load && n.Args[0].Name == model.Interrupt:
				s.numbers[model.SIGINT] = true
			case n.Op == mir.Load && n.Args[0].Name == model.Kill:
				s.numbers[model.SIGKILL] = true
			case n.Op == mir.List:
				s.list = n
				s.add(g, n.Args)
			default:
				s.unknown = true
			}
		}
	}
}
