package watchstop

import (
	"cmp"
	"slices"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/callgraph"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/ctxflow"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/mir"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/valueflow"
)

// A watch is one call that yields a watch, with what becomes of that.
type watch struct {
	call  *mir.Node  // the client's Watch, or the call of a helper that only returns it
	value *mir.Node  // its result
	opens mir.Target // the client's Watch
	stops []*mir.Node

	leftAt      *mir.Node // the return or the reopening that abandons it, or nil
	excuse      string    // why nothing does
	isCancelled bool      // its context is, which closes the connection
}

func watches(g *callgraph.Graph) (found []watch) {
	if g.Unit.IsTestCode() {
		return nil
	}
	var pending []watch
	for _, opens := range g.Calls(model.OpensWatch) {
		pending = append(pending, watch{call: opens.Call, value: opens.Call.Result(0), opens: opens})
	}
	seen := map[*mir.Node]bool{nil: true}
	for ; len(pending) > 0; pending = pending[1:] {
		w := pending[0]
		if seen[w.value] || w.call.Unit().IsTestCode() {
			continue
		}
		seen[w.value] = true
		if index := onlyReturned(g, w.value); index >= 0 {
			for _, caller := range g.Callers(w.call.Func()).Calls {
				pending = append(pending, watch{call: caller.Call, value: caller.Call.Result(index), opens: w.opens})
			}
			continue
		}
		if w.excuse = w.judgeContext(g); w.excuse == "" {
			w.judgePaths(g)
		}
		found = append(found, w)
	}
	return found
}

// onlyReturned returns which of its function's results a value is, or -1 if it has any other use.
func onlyReturned(g *callgraph.Graph, value *mir.Node) (index int) {
	index = -1
	for _, use := range g.Uses(value, func(use valueflow.Use) ([]*mir.Node, bool) {
		return nil, use.Node.Op != mir.Phi && use.Node.Op != mir.Box
	}) {
		if use.Node.Op != mir.Return {
			return -1
		}
		index = slices.Index(use.Node.Args, use.Value)
	}
	return index
}

// judgeContext returns why a watch does no harm whether it is stopped or not, if so.
func (w *watch) judgeContext(g *callgraph.Graph) string {
	if w.call.Unit().Main && g.RolesAt(w.call, nil)&callgraph.Reconciles == 0 {
		return "it is in package main, outside reconciler code"
	}
	for _, options := range w.opens.Args {
		if options != nil && options.Type == model.ListOptions && len(g.Settings(options).Writes("TimeoutSeconds")) > 0 {
			return "it has TimeoutSeconds"
		}
	}
	ctx := cmp.Or(g.Target(w.call).Arg(mir.Context), w.opens.Arg(mir.Context))
	if ctx == nil {
		return ""
	}
	ancestry := ctxflow.AncestryOf(g, ctx)
	w.isCancelled = len(ancestry.Makers(model.CancelContext, model.ExpireContext, model.GroupContext)) > 0
	if !slices.ContainsFunc(ancestry.Roots, func(root *mir.Node) bool {
		return root.Op == mir.Param && g.EntryRole(root.Func())&(callgraph.Reconciles|callgraph.Runs) != 0 || ctxflow.IsEndlessRoot(g, root)
	}) {
		return "its context comes from a caller that is not in view"
	}
	return ""
}

// judgePaths looks for a way from the call to a return, or back to the call, that passes no Stop.
func (w *watch) judgePaths(g *callgraph.Graph) {
	route := g.Route(func(use valueflow.Use) ([]*mir.Node, bool) {
		switch n := use.Node; {
		case n.IsCall() && n.Name.Name() == "ResultChan" && n.Args[0] == use.Value:
			return []*mir.Node{n.Result(0)}, true
		case n.Op == mir.Return, n.Op == mir.Go, n.Op == mir.Store && n.Args[0].Op != mir.Alloc:
			return nil, true
		}
		return nil, false
	}, w.value)
	for _, use := range route.Uses {
		n, isStop := use.Node, use.Node.Name.Name() == "Stop" && use.Node.Op != mir.Go
		lead := w.leadTo(g, route, n)
		switch {
		case !isStop && n.Op != mir.Receive || lead == nil || n.Op == mir.Closure:
			w.excuse = "it leaves its function at " + n.Where()
			return
		case isStop:
			w.stops = append(w.stops, lead)
		}
	}
	if slices.ContainsFunc(w.stops, func(stop *mir.Node) bool { return stop.Op == mir.Defer && stop.ID < w.call.ID && !w.call.Block.InLoop }) {
		w.excuse = "a deferred call stops it"
		return
	}
	if w.leftAt = w.leftFrom(g, w.whereOpen(), route, map[*mir.Func]bool{}); w.leftAt == nil {
		w.excuse = "it is left only when it is stopped, when its channel closes or when its context ends"
	}
}

// leadTo returns the node of the watch's function that runs a use. It is nil if a goroutine or a library may.
func (w *watch) leadTo(g *callgraph.Graph, route *valueflow.Route, use *mir.Node) *mir.Node {
	for lead := range g.OutwardAlong(route, use) {
		switch {
		case lead != use && (lead.Op != mir.Call && lead.Op != mir.Defer || g.Target(lead).Func == nil):
			return nil
		case lead.Func() == w.call.Func():
			return lead
		}
	}
	return nil
}

// whereOpen returns the place behind the call's own error check, or behind the call if it has none.
func (w *watch) whereOpen() mir.Cursor {
	block := w.call.Block
	for len(block.Succs) == 1 && len(block.Succs[0].Preds) == 1 && ctxflow.LastCall(block.Succs[0]) == nil {
		block = block.Succs[0]
	}
	if block.OnError && ctxflow.LastCall(w.call.Block) == w.call {
		return mir.Start(block.Succs[1])
	}
	if len(w.value.Users) > 0 && w.value.Users[0].Block != w.call.Block {
		return mir.Start(w.value.Users[0].Block) // its error is tested in some other way
	}
	return mir.Behind(w.call)
}

// leftFrom returns the first return or reopening that can follow while the watch is open, or nil.
func (w *watch) leftFrom(g *callgraph.Graph, from mir.Cursor, route *valueflow.Route, helpers map[*mir.Func]bool) (left *mir.Node) {
	whileOpen := func(b *mir.Block) []*mir.Block {
		if b.OnClose && slices.ContainsFunc(append([]*mir.Block{b}, b.Preds...), func(reader *mir.Block) bool { return reads(reader, route) }) {
			return b.Succs[:1]
		}
		return b.Succs
	}
	ctxflow.Until(g, from, whileOpen, ctxflow.AncestryOf(g, w.opens.Arg(mir.Context)).End(), func(n *mir.Node) bool {
		if left == nil && (n == w.call || n.Op == mir.Return) {
			left = n
		}
		if left != nil || slices.Contains(w.stops, n) {
			return true
		}
		if helper := g.Func(n.Name); n.Op == mir.Call && slices.Contains(route.Entries[helper], n) && !helpers[helper] {
			helpers[helper] = true
			return w.leftFrom(g, mir.Entry(helper), route, helpers) == nil
		}
		return false
	})
	return left
}

func reads(b *mir.Block, route *valueflow.Route) bool {
	return slices.ContainsFunc(b.Nodes, func(n *mir.Node) bool { return n.Op == mir.Receive && slices.ContainsFunc(n.Args, route.Carries) })
}
