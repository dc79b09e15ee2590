package process

import (
	"slices"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/callgraph"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/ctxflow"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/mir"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/valueflow"
)

// IsSignalContext reports whether a signal ends a context, wherever it comes from, and no deadline does.
func IsSignalContext(g *callgraph.Graph, ctx *mir.Node) bool {
	return ctxflow.Descends(g, ctx, func(maker mir.Target) bool {
		return maker.Does(model.SignalContext) || maker.Does(model.NotifyContext) ||
			maker.Does(model.CancelContext) && cancelsOnTerm(g, maker.Call)
	})
}

// cancelsOnTerm reports whether a handler written by hand calls a context's cancel when SIGTERM comes.
func cancelsOnTerm(g *callgraph.Graph, derive *mir.Node) bool {
	for _, notify := range g.Calls(model.NotifySignals) {
		if !askedFor(g, notify).numbers[model.SIGTERM] {
			continue
		}
		for _, wait := range receivers(g, notify.Args[0]) {
			follows := func(use valueflow.Use) bool {
				return use.Calls() && use.Node.Func() == wait.Func() && mir.Reaches(wait, use.Node)
			}
			if slices.ContainsFunc(g.Uses(derive.Result(1), nil), follows) {
				return true
			}
		}
	}
	return false
}

func receivers(g *callgraph.Graph, channel *mir.Node) (waits []*mir.Node) {
	for _, use := range g.UsesOfAliases(channel) {
		if use.Node.Op == mir.Receive {
			waits = append(waits, use.Node)
		}
	}
	return waits
}
