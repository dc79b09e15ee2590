package ctxflow

import (
	"slices"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/callgraph"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/mir"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
)

// An End picks the contexts and channels whose end a question is about.
type End func(ctxOrChannel *mir.Node) bool

// After returns the nodes of a function that run only once the end has come, in their order:
//
//	<-ctx.Done(); here
//	select { case <-ctx.Done(): here; … }
//	if ctx.Err() != nil { here }
//	cancel(); here
//	if err := mgr.Start(ctx); err != nil { return err }; here
//	awaitStop(ctx); here
//
// EndAhead asks the weaker question, whether the end may have come.
func After(g *callgraph.Graph, fn *mir.Func, end End) []*mir.Node {
	before := map[*mir.Node]bool{}
	Until(g, mir.Entry(fn), mir.AnyWay, end, func(n *mir.Node) bool {
		before[n] = true
		return false
	})
	return slices.DeleteFunc(slices.Collect(fn.Nodes()), func(n *mir.Node) bool { return before[n] })
}

// Until walks from a cursor as far as the end has not surely come. It visits the node that brings or sees it.
func Until(g *callgraph.Graph, from mir.Cursor, ways func(*mir.Block) []*mir.Block, end End, visit func(*mir.Node) (stop bool)) {
	endWalk{g, end, map[*mir.Func]bool{}}.walk(from, ways, visit)
}

type endWalk struct {
	g        *callgraph.Graph
	end      End
	underWay map[*mir.Func]bool
}

func (w endWalk) walk(from mir.Cursor, ways func(*mir.Block) []*mir.Block, visit func(*mir.Node) bool) {
	from.Walk(func(b *mir.Block) []*mir.Block {
		var open []*mir.Block
		for i, next := range b.Succs {
			if slices.Contains(ways(b), next) && !w.endsOnWay(b, i) {
				open = append(open, next)
			}
		}
		return open
	}, func(n *mir.Node) bool { return visit(n) || w.endsAt(n) })
}

// endsOnWay reports whether a block takes one of its ways out only once the end has come.
func (w endWalk) endsOnWay(b *mir.Block, way int) bool {
	if way < len(b.Cases) {
		return b.Cases[way] != nil && w.end(b.Cases[way])
	}
	last := LastCall(b)
	if !b.OnError || last == nil {
		return false
	}
	call := w.g.Target(last)
	return Of(call) != nil &&
		(way == 0 && call.Does(model.AskContext) || way == 1 && call.Does(model.RunManager)) && w.end(Of(call))
}

// LastCall returns the last call of a block, which is the one whose error the block tests, or nil.
func LastCall(b *mir.Block) *mir.Node {
	for _, n := range slices.Backward(b.Nodes) {
		if n.Op == mir.Call {
			return n
		}
	}
	return nil
}

// endsAt reports whether the end has come when a node is done.
func (w endWalk) endsAt(n *mir.Node) bool {
	switch {
	case n.Op == mir.Receive:
		return len(n.Args) == 1 && n.Int == 0 && n.Args[0] != nil && w.end(n.Args[0])
	case n.Op != mir.Call:
		return false
	case n.Name == "":
		ctx := cancels(w.g, n.Args[0])
		return ctx != nil && w.end(ctx)
	}
	call := w.g.Target(n)
	if call.Does(model.RunLoop, model.RunInformer) && !call.Name.Under(model.Runtime) {
		return Of(call) != nil && w.end(Of(call))
	}
	return mayAwaitEnd(call.Func) && w.awaitsEnd(call)
}

// mayAwaitEnd is a cheap test that rules out most functions.
func mayAwaitEnd(fn *mir.Func) bool {
	if fn != nil {
		for n := range fn.Nodes() {
			if n.Op == mir.Receive || n.Does(model.RunManager) {
				return true
			}
		}
	}
	return false
}

// awaitsEnd reports whether a helper returns only once the end has come.
func (w endWalk) awaitsEnd(call mir.Target) bool {
	if w.underWay[call.Func] {
		return false
	}
	w.underWay[call.Func] = true
	defer delete(w.underWay, call.Func)
	inner := w
	inner.end = func(n *mir.Node) bool {
		if param := identity(w.g, n); param != nil && param.Op == mir.Param && param.Func() == call.Func {
			return call.Passes(param) != nil && w.end(call.Passes(param))
		}
		return w.end(n)
	}
	returns := false
	inner.walk(mir.Entry(call.Func), mir.AnyWay, func(n *mir.Node) bool {
		returns = returns || n.Op == mir.Return
		return returns
	})
	return !returns
}

// identity returns the one parameter or result that a context, its Done channel or a cancel is, or nil.
// What one of the user's functions returns is a value of its own at each call.
func identity(g *callgraph.Graph, n *mir.Node) *mir.Node {
	toParent := upTo(g, func(mir.Target) bool { return false })
	origins := g.LocalOrigins(n, func(n *mir.Node) ([]*mir.Node, bool) {
		if Maker(g, n).Func != nil {
			return nil, true
		}
		return toParent(n)
	})
	if len(origins) != 1 || origins[0].Node.Op != mir.Param && origins[0].Node.Op != mir.Result {
		return nil
	}
	return origins[0].Node
}

// Same returns the End of one context and of its wrappers.
func Same(g *callgraph.Graph, ctx *mir.Node) End {
	one := identity(g, ctx)
	return func(n *mir.Node) bool { return one != nil && identity(g, n) == one }
}

// cancels returns the context that a function value is surely the cancel of, or nil.
func cancels(g *callgraph.Graph, value *mir.Node) *mir.Node {
	if value == nil || !model.IsCancel(value.Type) {
		return nil
	}
	cancel := identity(g, value)
	if cancel == nil || cancel.Op != mir.Result || cancel.Int != 1 {
		return nil
	}
	ctx := cancel.Args[0].Result(0)
	made := cancelled(g, cancel)
	if len(made) != 1 || ctx == nil || !allRoots(g, ctx, func(mir.Target) bool { return false }, func(root *mir.Node) bool { return root == made[0] }) {
		return nil
	}
	return ctx
}

// End returns the End of the context and of all its ancestors.
func (a Ancestry) End() End {
	return func(n *mir.Node) bool {
		return allRoots(a.g, n, func(mir.Target) bool { return false }, func(root *mir.Node) bool { return slices.Contains(a.Nodes, root) })
	}
}
