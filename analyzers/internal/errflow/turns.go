package errflow

import (
	"go/token"
	"slices"

	"honnef.co/go/tools/go/ir"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/buildir"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/callgraph"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
)

// A pick is a condition on a parameter under which a helper deletes.
type pick struct {
	Param int
	Value string
	Equal bool
}

// alternative returns a create or update that fn makes instead of the delete, or nil.
func (t *tracer) alternative(fn *ir.Function, deletion *callgraph.Site) *callgraph.Site {
	at := t.Within(fn, deletion.CallInstruction)
	if at == nil {
		return nil
	}
	for _, call := range t.layoutOf(fn).writers {
		if !excludes(call.CallInstruction, at) || call.Deferred() || t.does(call)&removes != 0 {
			continue
		}
		if _, ok := t.writes[call]; !ok && !t.addsFinalizer(call) {
			return call
		}
	}
	return nil
}

// addsFinalizer reports whether a write belongs to a finalizer's upkeep, and so is no alternative to a delete.
func (t *tracer) addsFinalizer(write *callgraph.Site) bool {
	return slices.ContainsFunc(write.Block().Instrs, func(instruction ir.Instruction) bool {
		return t.At(instruction) != nil && model.Says(t.At(instruction).Name(), "finalizer", "finalizers")
	})
}

// excludes reports whether one pass over the code runs at most one of the two.
func excludes(a, b ir.Instruction) bool {
	if a.Block().SCC == b.Block().SCC {
		return a != b && !buildir.Precedes(a, b) && !buildir.Precedes(b, a)
	}
	return !buildir.Leads(a, b) && !buildir.Leads(b, a)
}

// picks returns the conditions on parameters that lead to the delete and not to its alternative.
func (t *tracer) picks(deletion, alternative *callgraph.Site) []pick {
	var found []pick
	for g := range guards(deletion.Block()) {
		subject, constant, equal := g.comparison()
		if subject == nil || deletion.Parent() != alternative.Parent() || g.target().Dominates(alternative.Block()) {
			continue
		}
		if param, ok := t.Source(subject).(*ir.Parameter); ok {
			found = append(found, pick{slices.Index(deletion.Parent().Params, param), constant, equal})
		}
	}
	return found
}

// comparison reads a guard as a value being equal, or not, to a constant.
func (g guard) comparison() (subject ir.Value, constant string, equal bool) {
	switch control := g.control.(type) {
	case *ir.ConstantSwitch:
		if text, ok := spelling(control.Conds[g.taken]); ok {
			return control.Tag, text, true
		}
	case *ir.If:
		op, ok := control.Cond.(*ir.BinOp)
		if !ok {
			return control.Cond, "true", g.taken == 0
		}
		if text, ok := spelling(op.Y); ok && (op.Op == token.EQL || op.Op == token.NEQ) {
			return op.X, text, (op.Op == token.EQL) == (g.taken == 0)
		}
	}
	return nil, "", false
}

func spelling(v ir.Value) (string, bool) {
	constant, ok := v.(*ir.Const)
	switch {
	case !ok:
		return "", false
	case constant.Value == nil:
		return "nil", true
	}
	return constant.Value.ExactString(), true
}

// picksDelete reports whether a call makes a helper delete: by a constant argument, or by an object
// that has just been marked for deletion.
func (t *tracer) picksDelete(call *callgraph.Site, helper *summary) bool {
	for _, p := range helper.Picks {
		if p.Param >= 0 && p.Param < len(call.Args) {
			if text, ok := spelling(call.Args[p.Param]); ok && (text == p.Value) == p.Equal {
				return true
			}
		}
	}
	return slices.ContainsFunc(call.Block().Instrs, func(instruction ir.Instruction) bool {
		mark := t.At(instruction)
		return mark != nil && buildir.Precedes(instruction, call.CallInstruction) && model.Says(mark.Name(), "tag", "mark") &&
			model.Says(mark.Name(), "delete", "deletion") && t.shareObject(mark.Args, objects(call))
	})
}

func (t *tracer) shareObject(some, others []ir.Value) bool {
	return slices.ContainsFunc(some, func(a ir.Value) bool {
		return slices.ContainsFunc(others, func(b ir.Value) bool { return t.PlaceOf(a) == t.PlaceOf(b) })
	})
}
