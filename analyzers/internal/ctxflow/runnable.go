package ctxflow

import (
	"slices"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/callgraph"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/mir"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/valueflow"
)

// A regard says how far a Runnable attends to its context.
type regard uint8

const (
	logs     regard = iota // nothing but a logger gets it
	requests               // its end makes requests fail, and stops no server
	watches
)

func regardOf(g *callgraph.Graph, start *mir.Func) regard {
	most := logs
	for _, use := range UsesOf(g, Of(mir.Target{Args: start.Params})) {
		switch n := use.Node; {
		case !use.Unseen && model.OnlyLogs(n.Name):
		case !use.Unseen && isRequest(g.Effects(n)), n.Op == mir.Return && feedsRequests(g, n.Func()):
			most = requests
		default:
			return watches
		}
	}
	return most
}

func isRequest(does model.Effects) bool {
	return does.Verb() != model.None || does.Has(model.Listens, model.NewRequest, model.CallsRPC)
}

func feedsRequests(g *callgraph.Graph, fn *mir.Func) bool {
	leads := g.Leads(fn)
	return len(leads) > 0 && !slices.ContainsFunc(leads, func(lead *mir.Node) bool {
		return lead.Op != mir.Store || !model.OnlyFeedsRequests(lead.Args[0].Name)
	})
}

// mayRunUnelected reports whether a Runnable may be started in a process that does not lead. The
// others start when the election is won, and so never wait for it.
func mayRunUnelected(g *callgraph.Graph, start *mir.Func) bool {
	need := g.Func(start.Name.Owner() + ".NeedLeaderElection")
	if need == nil || !start.Method {
		return g.Mentions(model.MakeRunnable) && !start.Method && len(g.Methods("NeedLeaderElection")) > 0 && isWrapped(g, start)
	}
	for n := range need.Nodes() {
		if n.Op == mir.Return && (n.Args[0] == nil || n.Args[0].Op != mir.Const || n.Args[0].Int == 0) {
			return true
		}
	}
	return false
}

// isWrapped reports whether a function becomes part of a value that says for itself whether it needs to lead.
func isWrapped(g *callgraph.Graph, start *mir.Func) bool {
	wrapped := false
	for _, value := range g.Named(start.Name) {
		g.Uses(value, func(use valueflow.Use) ([]*mir.Node, bool) {
			wrapped = wrapped || use.Node.Op == mir.Store && g.Func(use.Node.Args[0].Name.Owner()+".NeedLeaderElection") != nil
			return nil, false
		})
	}
	return wrapped
}
