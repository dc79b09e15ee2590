package teardown

import (
	"go/ast"
	"iter"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/flow"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/kube"
)

// A Trace is a node under way, and the calls that led to it. What was deferred or registered is
// led to by its registration.
type Trace struct {
	Node  *flow.Node
	Up    *Trace
	frame *frame
}

// Within returns the innermost step of the trace that is in the unit, or nil.
func (t *Trace) Within(u *flow.Unit) *Trace {
	return t.Find(func(n *flow.Node) bool { return n.Unit() == u })
}

// Steps yields the trace and those that led to it.
func (t *Trace) Steps() iter.Seq[*Trace] {
	return func(yield func(*Trace) bool) {
		for step := t; step != nil; step = step.Up {
			if !yield(step) {
				return
			}
		}
	}
}

// Find returns the innermost step whose node is wanted, or nil.
func (t *Trace) Find(wanted func(*flow.Node) bool) *Trace {
	for t != nil && !wanted(t.Node) {
		t = t.Up
	}
	return t
}

// At returns the step at a node, or nil.
func (t *Trace) At(node *flow.Node) *Trace {
	return t.Find(func(n *flow.Node) bool { return n == node })
}

// In returns the innermost step in a function, or nil.
func (t *Trace) In(fn *flow.Func) *Trace {
	return t.Find(func(n *flow.Node) bool { return n.Func() == fn })
}

// Playing returns the innermost step that is a library call with the role, or nil.
func (t *Trace) Playing(role kube.Role) *Trace {
	return t.Find(func(n *flow.Node) bool { return n.Role == role })
}

// Shares reports whether a step of other runs in the very call of a function that t runs in.
func (t *Trace) Shares(other *Trace) bool {
	for ; other != nil; other = other.Up {
		if other.frame == t.frame {
			return true
		}
	}
	return false
}

// Syntax returns the source of the innermost step in the graph's unit, or nil.
func (t *Trace) Syntax(g *flow.Graph) ast.Node {
	if t = t.Within(g.Unit); t == nil {
		return nil
	}
	return g.Syntax(t.Node)
}

// SameCall reports whether two steps, in fn or its literals, belong to the same call of fn.
func (t *Trace) SameCall(other *Trace, fn *flow.Func) bool { return t.frame.sees(other.frame, fn) }
