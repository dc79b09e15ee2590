// Package process tells what a program does with signals, and when it ends.
package process

import (
	"slices"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/flow"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/kube"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/lifetime"
)

// controllerRoles are those of the calls that show a controller.
var controllerRoles = []kube.Role{kube.NewManager, kube.RunManager, kube.RunInformer, kube.StartInformers, kube.NewQueue}

// RunsController reports whether the graph's own unit is seen to run a controller.
func RunsController(g *flow.Graph) bool {
	return slices.ContainsFunc(g.Calls(controllerRoles...), func(t flow.Target) bool { return g.Runs(t.Call) })
}

// SeesController reports whether a unit or one of its imports has a controller.
func SeesController(u *flow.Unit) bool { return u.Sees&kube.RolesOf(controllerRoles...) != 0 }

// An Interrupt is a call that asks for SIGINT.
type Interrupt struct {
	Call *flow.Node
	List *flow.Node // the literal that holds its signals, if they are not the call's own arguments
}

// IsWhole reports whether the call's own package shows all that matters: it is a program, or it
// has a controller and the call's function is given no context that SIGTERM might end.
func (i Interrupt) IsWhole() bool {
	u := i.Call.Unit()
	for fn := i.Call.Func(); fn != nil && !u.Main; fn = fn.Parent {
		if lifetime.Of(flow.Target{Args: fn.Params}) != nil {
			return false
		}
	}
	return SeesController(u)
}

// InterruptsAlone returns the calls in view that ask for SIGINT, unless any may ask for SIGTERM.
func InterruptsAlone(g *flow.Graph) []Interrupt {
	if !g.Mentions(kube.NotifySignals, kube.NotifyContext) || len(g.Calls(kube.SignalContext, kube.TrapSignals)) > 0 {
		return nil
	}
	var found []Interrupt
	for _, notify := range g.Calls(kube.NotifySignals, kube.NotifyContext) {
		asked := askedFor(g, notify)
		if asked.unknown || len(asked.numbers) == 0 || asked.numbers[kube.SIGTERM] {
			return nil
		}
		if asked.numbers[kube.SIGINT] {
			found = append(found, Interrupt{notify.Call, asked.list})
		}
	}
	return found
}

// signals are those that a call may ask for. Asking for none is asking for all.
type signals struct {
	numbers map[int64]bool
	unknown bool
	list    *flow.Node
}

func askedFor(g *flow.Graph, notify flow.Target) signals {
	asked := signals{numbers: map[int64]bool{}}
	asked.add(g, notify.Args[1:])
	return asked
}

func (s *signals) add(g *flow.Graph, values []*flow.Node) {
	for _, value := range values {
		s.unknown = s.unknown || value == nil
		for _, origin := range g.Origins(value, nil) {
			switch n := origin.Node; {
			case n.Op == flow.Const:
				s.numbers[n.Int] = true
			case n.Op == flow.Load && n.Args[0].Name == kube.Interrupt:
				s.numbers[kube.SIGINT] = true
			case n.Op == flow.Load && n.Args[0].Name == kube.Kill:
				s.numbers[kube.SIGKILL] = true
			case n.Op == flow.List:
				s.list = n
				s.add(g, n.Args)
			default:
				s.unknown = true
			}
		}
	}
}
