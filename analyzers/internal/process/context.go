package process

import (
	"slices"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/flow"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/kube"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/lifetime"
)

// IsSignalContext reports whether a signal ends a context, wherever it comes from, and no deadline does.
func IsSignalContext(g *flow.Graph, ctx *flow.Node) bool {
	return lifetime.Descends(g, ctx, func(maker flow.Target) bool {
		return maker.Role == kube.SignalContext || maker.Role == kube.NotifyContext ||
			maker.Role == kube.CancelContext && cancelsOnTerm(g, maker.Call)
	})
}

// cancelsOnTerm reports whether a handler written by hand calls a context's cancel when SIGTERM comes.
func cancelsOnTerm(g *flow.Graph, derive *flow.Node) bool {
	for _, notify := range g.Calls(kube.NotifySignals) {
		if !askedFor(g, notify).numbers[kube.SIGTERM] {
			continue
		}
		for _, wait := range receivers(g, notify.Args[0]) {
			follows := func(use flow.Use) bool {
				return use.Calls() && use.Node.Func() == wait.Func() && flow.Reaches(wait, use.Node)
			}
			if slices.ContainsFunc(g.Uses(derive.Result(1), nil), follows) {
				return true
			}
		}
	}
	return false
}

func receivers(g *flow.Graph, channel *flow.Node) (waits []*flow.Node) {
	for _, made := range g.Origins(channel, nil) {
		for _, use := range g.Uses(made.Node, nil) {
			if use.Node.Op == flow.Receive {
				waits = append(waits, use.Node)
			}
		}
	}
	return waits
}
