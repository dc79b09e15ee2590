package testexec

import (
	"go/ast"
	"iter"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/callgraph"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/mir"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
)

// A Trace is a node under way, and the calls that led to it. What was deferred or registered is
// led to by its registration.
type Trace struct {
	Node  *mir.Node
	Up    *Trace
	frame *frame
}

// Within returns the innermost step of the trace that is in the unit, or nil.
func (t *Trace) Within(u *mir.Unit) *Trace {
	return t.Find(func(n *mir.Node) bool { return n.Unit() == u })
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
func (t *Trace) Find(wanted func(*mir.Node) bool) *Trace {
	for t != nil && !wanted(t.Node) {
		t = t.Up
	}
	return t
}

// At returns the step at a node, or nil.
func (t *Trace) At(node *mir.Node) *Trace {
	return t.Find(func(n *mir.Node) bool { return n == node })
}

// In returns the innermost step in a function, or nil.
func (t *Trace) In(fn *mir.Func) *Trace {
	return t.Find(func(n *mir.Node) bool { return n.Func() == fn })
}

// CallWith returns the innermost step that is a library call with the effect, or nil.
func (t *Trace) CallWith(effect model.Effect) *Trace {
	return t.Find(func(n *mir.Node) bool { return n.Does(effect) })
}

// Below returns the step that another leads to next, or nil.
func (t *Trace) Below(above *Trace) *Trace {
	for t != nil && t.Up != above {
		t = t.Up
	}
	return t
}

// Beside returns the step that runs in the very call of a function that other runs in, or nil.
func (t *Trace) Beside(other *Trace) *Trace {
	for t != nil && t.frame != other.frame {
		t = t.Up
	}
	return t
}

// Shares reports whether a step of other runs in the very call of a function that t runs in.
func (t *Trace) Shares(other *Trace) bool { return other.Beside(t) != nil }

// Syntax returns the source of the innermost step in the graph's unit, or nil.
func (t *Trace) Syntax(g *callgraph.Graph) ast.Node {
	if t = t.Within(g.Unit); t == nil {
		return nil
	}
	return g.Syntax(t.Node)
}

// SameCall reports whether two steps, in fn or its literals, belong to the same call of fn.
func (t *Trace) SameCall(other *Trace, fn *mir.Func) bool { return t.frame.sees(other.frame, fn) }
