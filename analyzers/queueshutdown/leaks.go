package queueshutdown

import (
	"cmp"
	"slices"
	"strings"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/callgraph"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/mir"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/valueflow"
)

// A Leak is a queue whose workers block on it for ever.
type Leak struct {
	// Made is the queue's constructor or, where a helper makes several queues, the call of the helper.
	Made *mir.Node
	// Holder is the address of a field or variable that it is stored in, or nil.
	Holder *mir.Node
	// Get is where a worker takes an item, and Start what starts that worker.
	Get, Start *mir.Node
	FIFO       bool // it is one of package cache, with Pop and Close

	route *valueflow.Route
}

// leaks returns the queues in view that workers drain, and that are neither shut down nor escape.
func leaks(g *callgraph.Graph) (found []Leak) {
	for _, q := range queues(g) {
		if leak, why := follow(g, q); why == "" {
			found = append(found, leak)
		}
	}
	return found
}

// A queue is a workqueue with its constructor. One that a helper makes is a queue for each of the helper's calls.
type queue struct {
	value, made *mir.Node
	fifo        bool
}

func queues(g *callgraph.Graph) (found []queue) {
	var pending []queue
	for _, made := range g.Calls(model.NewQueue) {
		pending = append(pending, queue{made.Call.Result(0), made.Call, !made.Name.Under(model.Workqueue)})
	}
	seen := map[*mir.Node]bool{nil: true}
	for ; len(pending) > 0; pending = pending[1:] {
		q := pending[0]
		if seen[q.value] {
			continue
		}
		seen[q.value] = true
		calls, index := handedOut(g, q.value)
		for _, call := range calls {
			if len(calls) > 1 || call.Call.Unit() != q.made.Unit() {
				q.made = call.Call
			}
			pending = append(pending, queue{call.Call.Result(index), q.made, q.fifo})
		}
		if len(calls) == 0 {
			found = append(found, q)
		}
	}
	return found
}

// handedOut returns the calls of a helper that only fills and returns a queue, and which result that is.
func handedOut(g *callgraph.Graph, queue *mir.Node) (calls []mir.Target, index int) {
	returned, kept := false, false
	g.Uses(queue, func(use valueflow.Use) ([]*mir.Node, bool) {
		switch n := use.Node; {
		case n.Op == mir.Box, n.Op == mir.Phi:
			return nil, false
		case n.Op == mir.Return:
			returned, index = true, slices.Index(n.Args, use.Value)
		case !n.Name.Under(model.Workqueue) || !strings.HasPrefix(n.Name.Name(), "Add"):
			kept = true
		}
		return nil, true
	})
	if !returned || kept {
		return nil, 0
	}
	return g.Callers(queue.Func()).Calls, index
}

// A fate is what is seen to happen to one queue.
type fate struct {
	g       *callgraph.Graph
	fifo    bool
	gets    []*mir.Node
	counted map[*mir.Func]bool // the functions that ask for its length, or whose helpers do
	holder  *mir.Node
	handled string // how, if it is
}

// follow returns a queue's leak, or why it has none.
func follow(g *callgraph.Graph, q queue) (Leak, string) {
	f := fate{g: g, fifo: q.fifo, counted: map[*mir.Func]bool{}}
	route := g.Route(f.step, q.value)
	if i := slices.IndexFunc(route.Uses, func(use valueflow.Use) bool { return use.Unseen }); i >= 0 {
		f.leaves(route.Uses[i].Node)
	}
	if f.handled != "" {
		return Leak{}, f.handled
	}
	for _, get := range f.gets {
		if start := f.workerOf(route, get); start != nil {
			return Leak{q.made, f.holder, get, start, q.fifo, route}, ""
		}
	}
	return Leak{}, "no worker in view drains the queue"
}

func (f *fate) leaves(at *mir.Node) {
	f.handled = cmp.Or(f.handled, "the queue leaves view at "+at.Where())
}

func (f *fate) step(use valueflow.Use) (next []*mir.Node, decided bool) {
	switch n := use.Node; {
	case n.Op == mir.Store && n.Args[1] == use.Value:
		address := n.Args[0]
		if f.holder == nil || f.holder.Op == mir.Alloc {
			f.holder = address
		}
		// A struct that embeds the queue takes its methods along into any interface.
		poses := address.Embeds() && len(f.g.Named(address.Name.Owner())) > 0
		if address.Op == mir.FieldAddr && (!f.g.Owns(address.Name) || poses) {
			f.leaves(n)
		}
	case n.Op == mir.Closure && f.g.Func(n.Name) == nil:
		f.method(n)
		return nil, true
	case n.IsCall() && n.Args[0] == use.Value && (n.Virtual || model.IsFIFO(n.Name.Owner()) || n.Name.Under(model.Workqueue) && n.Name.Owner() != model.Workqueue):
		f.method(n)
		return nil, true
	case n.IsCall() && f.g.Target(n).Func == nil:
		if !n.Does(model.Logs) {
			f.leaves(n)
		}
		return nil, true
	}
	return nil, false
}

// method notes a call or value of one of the queue's methods, through any interface.
func (f *fate) method(n *mir.Node) {
	name := n.Name.Name()
	takes := name == "Get" && !f.fifo || name == "Pop" && f.fifo
	switch {
	case model.OfMethodsNamed(name).Has(model.ShutDownQueue), name == "Close" && f.fifo:
		f.handled = "the queue is shut down at " + n.Where()
	case name == "Len", f.fifo && strings.HasPrefix(name, "List"):
		for lead := range f.g.Ascend(n, func(lead *mir.Node) []*mir.Node {
			if lead.Op != mir.Call || lead.Block.InLoop {
				return nil
			}
			return []*mir.Node{lead}
		}) {
			f.counted[lead.Func()] = true
		}
	case takes && n.IsCall():
		f.gets = append(f.gets, n)
	case takes:
		for _, use := range f.g.Uses(n, nil) {
			if use.Calls() {
				f.gets = append(f.gets, use.Node)
			}
		}
	}
}

// workerOf returns what starts the worker that calls Get again and again, or nil. A loop that
// looks at the queue's length ends by itself, and so does one that a test waits for.
func (f *fate) workerOf(route *valueflow.Route, get *mir.Node) *mir.Node {
	var loop *mir.Node
	for n := range f.g.OutwardAlong(route, get) {
		does := f.g.Effects(n)
		switch {
		case does.Has(model.RunLoop, model.RunForever):
			return n
		case n.Op == mir.Go, does.Has(model.CallAsync):
			if loop != nil {
				return n
			}
		case loop == nil && f.counted[n.Func()] && n.Block.InLoop:
			return nil
		case loop == nil && n.Block.InLoop:
			loop = n
		}
	}
	if loop == nil || loop.Unit().IsTestCode() {
		return nil
	}
	return loop
}
