package ctxflow

import (
	"slices"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/callgraph"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/mir"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/valueflow"
)

// ServesForever reports whether a call runs an HTTP server that nothing can shut down, on a listener
// that nothing can close. A defer in the call's own function comes too late.
func ServesForever(g *callgraph.Graph, call mir.Target) bool {
	if !model.Of(call.Name).Has(model.Serves) || !call.Name.Under("net/http") {
		return false
	}
	mayEnd := func(use valueflow.Use) bool {
		n := use.Node
		keeps := n.Op == mir.FieldAddr || n.Op == mir.Store || n.Does(model.Serves, model.Logs) || model.OnlyDescribes(n.Name)
		return use.Unseen || !keeps && (n.Op != mir.Defer || n.Func() != call.Call.Func())
	}
	for i, arg := range call.Args {
		isServer := i == 0 && call.Name.Owner() == model.HTTPServer
		if !isServer && (arg == nil || !model.IsListener(arg.Type)) {
			continue
		}
		if slices.ContainsFunc(g.Origins(arg, nil), func(o valueflow.Origin) bool {
			isOwn := o.Node.Op == mir.Alloc || Maker(g, o.Node).Does(model.Listens)
			return o.Node.Op != mir.Nil && (!isOwn || slices.ContainsFunc(g.Uses(o.Node, nil), mayEnd))
		}) {
			return false
		}
	}
	return true
}

// socketsOf returns the results of the calls that opened the socket of an Accept or Read.
func socketsOf(g *callgraph.Graph, read *mir.Node) (opened []*mir.Node) {
	for _, origin := range g.Origins(g.Target(read).Args[0], func(n *mir.Node) ([]*mir.Node, bool) {
		if n.Embeds() && !g.Owns(n.Name) {
			return n.Args, true
		}
		return nil, false
	}) {
		if origin.Node.Op == mir.Result {
			opened = append(opened, origin.Node)
		}
	}
	return opened
}

func closesOf(g *callgraph.Graph, socket *mir.Node) (closes []*mir.Node) {
	for _, use := range g.Uses(socket, func(use valueflow.Use) ([]*mir.Node, bool) {
		return []*mir.Node{use.Node}, use.Node.Embeds()
	}) {
		if use.Node.Does(model.ClosesSocket) {
			closes = append(closes, use.Node)
		}
	}
	return closes
}

// closeUnder returns a call that closes, from outside, the socket that a loop reads in each round, or nil.
func closeUnder(g *callgraph.Graph, head *mir.Node) *mir.Node {
	inLoop := func(n *mir.Node) bool {
		for lead := range g.Ascend(n, synchronous) {
			if lead.Op == mir.Call && lead.Func() == head.Func() && loopOf(head)[lead.Block] {
				return true
			}
		}
		return false
	}
	for _, read := range g.Calls(model.ReadsSocket) {
		if !inLoop(read.Call) {
			continue
		}
		for _, socket := range socketsOf(g, read.Call) {
			for _, closing := range closesOf(g, socket) {
				if !inLoop(socket.Args[0]) && !inLoop(closing) && mayOverlap(g, closing, head) {
					return closing
				}
			}
		}
	}
	return nil
}

// synchronous is the redirect that stays in one goroutine.
func synchronous(lead *mir.Node) []*mir.Node {
	if lead.Op == mir.Go {
		return nil
	}
	return []*mir.Node{lead}
}

// mayOverlap reports whether a node may run while a loop does, and the process goes on.
func mayOverlap(g *callgraph.Graph, n, head *mir.Node) bool {
	spawned := false
	for lead := range g.Outward(head) {
		if spawned = spawned || Spawns(g, lead); lead.Func() == n.Func() {
			return spawned && !isMain(n.Func()) && (n.Op == mir.Defer || mir.Reaches(lead, n))
		}
	}
	return !isMain(n.Func())
}

func isMain(fn *mir.Func) bool { return fn.Unit.Main && fn.Name == model.Symbol(fn.Unit.Path+".main") }
