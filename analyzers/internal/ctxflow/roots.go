// Package ctxflow answers whether a context or stop channel can end, which one is at hand, whether a
// goroutine is awaited, and which waits no shutdown can interrupt.
//
// It knows no order of events beyond one function: in tests that is package testexec's question. A
// cancel that is called anywhere, or that leaves view, counts as called in time.
package ctxflow

import (
	"github.com/shutdownlint/shutdownlint/analyzers/internal/callgraph"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/mir"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/valueflow"
)

// Of returns the context or stop channel that a call runs on, or nil.
func Of(call mir.Target) *mir.Node { return call.Arg(mir.Context, mir.Done) }

// Maker returns the library call that n is a result of. It has no effects for any other node.
func Maker(g *callgraph.Graph, n *mir.Node) mir.Target {
	if n.Op != mir.Result {
		return mir.Target{}
	}
	return g.Target(n.Args[0])
}

// IsEndlessRoot reports whether an origin is a context or channel that never ends.
func IsEndlessRoot(g *callgraph.Graph, n *mir.Node) bool {
	switch n.Op {
	case mir.Nil:
		return n.Kind == mir.Done || n.Kind == mir.Chan
	case mir.Load:
		slots, open := g.Slots(n.Args[0])
		neverSet := (n.Kind == mir.Done || n.Kind == mir.Chan) && !open && len(valueflow.Stores(slots...)) == 0
		return neverSet || n.Args[0].Name == model.NeverStop
	case mir.MakeChan:
		return IsNeverClosed(g, n)
	}
	maker := Maker(g, n)
	return maker.Does(model.RootContext) || maker.Does(model.SignalContext) && !MaySignal(g, n)
}

// MaySignal reports whether a signal can end a signal context: in a program, or in tests that send one.
func MaySignal(g *callgraph.Graph, made *mir.Node) bool {
	return GetsSignals(made.Unit()) || made.Unit().Effects.Has(model.SendSignal) || g.Unit.Effects.Has(model.SendSignal)
}

// GetsSignals reports whether code of the unit is ended by a signal, which a test is not.
func GetsSignals(u *mir.Unit) bool { return !u.Test && (u.Main || !u.Harness) }

// UsesOf returns the uses of a context, of its descendants and of their Done channels.
func UsesOf(g *callgraph.Graph, ctx *mir.Node) []valueflow.Use {
	derives := model.SetOf(model.WrapContext, model.CancelContext, model.ExpireContext, model.NotifyContext, model.DoneChannel)
	return g.Uses(ctx, func(use valueflow.Use) ([]*mir.Node, bool) {
		if use.Node.IsCall() && g.Effects(use.Node).Meets(derives) {
			return []*mir.Node{use.Node.Result(0)}, true
		}
		return nil, false
	})
}
