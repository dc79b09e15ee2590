package ctxflow

import (
	"slices"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/mir"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/valueflow"
)

// A Stop is a call that ends a context or stop channel: its cancel, its group's Wait, or a close.
type Stop struct{ Call, Maker *mir.Node }

// Stops returns the calls in view that end the context or an ancestor.
func (a Ancestry) Stops() []Stop {
	var found []Stop
	gather := func(maker, handle *mir.Node, ends func(valueflow.Use) bool) {
		for _, use := range a.g.Uses(handle, nil) {
			if ends(use) {
				found = append(found, Stop{use.Node, maker})
			}
		}
	}
	for _, maker := range a.Makers(model.CancelContext, model.ExpireContext, model.NotifyContext) {
		gather(maker.Call, maker.Call.Result(1), valueflow.Use.Calls)
	}
	for _, maker := range a.Makers(model.GroupContext) {
		gather(maker.Call, maker.Call.Result(0), func(use valueflow.Use) bool { return use.Node.Does(model.AwaitGroup) })
	}
	for _, root := range a.Roots {
		if root.Op == mir.MakeChan {
			gather(root, root, func(use valueflow.Use) bool { return use.Node.Does(model.CloseChannel) })
		}
	}
	return found
}

// EndsAmid reports whether the function that makes the context ends it while work that it has
// started at a node should go on: it waits for nothing in between, or for more afterwards.
//
//	ctx, cancel := context.WithCancel(parent)
//	defer cancel()
//	go at
//	return nil
func (a Ancestry) EndsAmid(at *mir.Node) bool {
	leads := slices.Collect(a.g.Outward(at))
	return slices.ContainsFunc(a.Stops(), func(stop Stop) bool {
		fn := stop.Maker.Func()
		i := slices.IndexFunc(leads, func(lead *mir.Node) bool { return lead.Func() == fn })
		if i < 0 || stop.Call.Func() != fn || !GetsSignals(fn.Unit) || !slices.ContainsFunc(leads[:i+1], a.returnsAtOnce) {
			return false
		}
		if stop.Call.Does(model.AwaitGroup) {
			return !a.g.Effects(leads[i]).Has(model.CallAsync)
		}
		isMain := fn.Unit.Main && fn.Name.Name() == "main"
		return !isMain && !a.waitsAfter(leads[i], map[*mir.Func]bool{}) || stop.Call.Op == mir.Call && a.waitsAfter(stop.Call, map[*mir.Func]bool{})
	})
}

func (a Ancestry) returnsAtOnce(call *mir.Node) bool {
	return call.Op == mir.Go || a.g.Effects(call).Has(model.StartInformers, model.CallAsync)
}

// waitsAfter reports whether a node, or what follows it in its function, may run until it is told to stop.
func (a Ancestry) waitsAfter(from *mir.Node, seen map[*mir.Func]bool) bool {
	for n := range from.Func().Nodes() {
		if (n == from || mir.Reaches(from, n)) && a.waits(n, seen) {
			return true
		}
	}
	return false
}

func (a Ancestry) waits(n *mir.Node, seen map[*mir.Func]bool) bool {
	if n.Op != mir.Call {
		return n.Op == mir.Receive && n.Int == 0
	}
	target := a.g.Target(n)
	if fn := target.Func; fn != nil && !seen[fn] {
		seen[fn] = true
		return slices.ContainsFunc(slices.Collect(fn.Nodes()), func(inner *mir.Node) bool { return a.waits(inner, seen) })
	}
	return target.Does(model.RunManager, model.RunElection, model.RunInformer, model.RunLoop, model.RunForever, model.AwaitGroup) || model.Of(target.Name).Has(model.Serves)
}
