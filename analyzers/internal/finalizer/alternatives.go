package finalizer

import (
	"go/token"
	"slices"

	"honnef.co/go/tools/go/ir"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/buildir"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/callgraph"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/errflow"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
)

// A selector is a condition under which a helper deletes, where it would else create or update:
//
//	if !wanted { return c.Delete(ctx, obj) }                          // on a parameter
//	if obj.GetAnnotations()[key] != "" { return c.Delete(ctx, obj) }  // on a key
type selector struct {
	Param int
	Value string
	Equal bool
	Key   string
}

// alternative returns a create or update that fn makes instead of the delete, or nil.
func (c *Code) alternative(fn *ir.Function, deletion *callgraph.Site) *callgraph.Site {
	at := c.Within(fn, deletion.CallInstruction)
	if at == nil {
		return nil
	}
	for _, call := range c.CallsThat(fn, model.Writing) {
		if !errflow.Excludes(call.CallInstruction, at) || call.Deferred() || c.Removes(call.CallInstruction) {
			continue
		}
		if _, ok := c.writes[call]; !ok && !c.StoresAdd(call) {
			return call
		}
	}
	return nil
}

// StoresAdd reports whether a write is there to store a finalizer's add:
//
//	if controllerutil.AddFinalizer(obj, name) { err = c.Update(ctx, obj) }
func (c *Code) StoresAdd(write *callgraph.Site) bool {
	return slices.ContainsFunc(write.Block().Instrs, c.Adds) || slices.ContainsFunc(write.Block().Preds, func(pred *ir.BasicBlock) bool {
		branch, ok := pred.Control().(*ir.If)
		return ok && c.At(branch.Cond) != nil && c.Adds(c.At(branch.Cond).CallInstruction)
	})
}

// selectors returns the conditions that lead to the delete and not to its alternative.
func (c *Code) selectors(deletion, alternative *callgraph.Site) []selector {
	var found []selector
	for g := range errflow.Guards(deletion.Block()) {
		tested, constant, equal := comparison(g)
		if tested == nil || deletion.Parent() != alternative.Parent() || g.Target().Dominates(alternative.Block()) {
			continue
		}
		if param, ok := c.Source(tested).(*ir.Parameter); ok {
			found = append(found, selector{Param: slices.Index(deletion.Parent().Params, param), Value: constant, Equal: equal})
		}
		if lookup, ok := c.PlaceOf(tested).Root.(ir.Instruction); ok {
			for _, key := range c.keysAt(lookup) {
				found = append(found, selector{Param: -1, Key: key})
			}
		}
	}
	return found
}

// keysAt returns the labels or annotations that an instruction sets or tests.
func (c *Code) keysAt(instruction ir.Instruction) []string {
	if call := c.CallAt(instruction); call != nil {
		return c.callee(call).Keys
	}
	if key, _ := constantKey(instruction); key != "" {
		return []string{key}
	}
	return nil
}

// selectsDelete reports whether a call makes a helper delete: by a constant argument, or by a key
// that has just been set on its object.
func (c *Code) selectsDelete(call *callgraph.Site, helper *summary) bool {
	return slices.ContainsFunc(helper.Selectors, func(s selector) bool {
		if s.Param >= 0 && s.Param < len(call.Args) {
			text, ok := spelling(call.Args[s.Param])
			return ok && (text == s.Value) == s.Equal
		}
		return slices.ContainsFunc(call.Block().Instrs, func(tag ir.Instruction) bool {
			return buildir.Precedes(tag, call.CallInstruction) && slices.Contains(c.keysAt(tag), s.Key) && c.EffectsOf(tag).Has(model.Mutates) &&
				(c.CallAt(tag) == nil || c.ShareObject(c.At(tag).Args, Objects(call)))
		})
	})
}

// forwardSelectors makes a function conditional too, if it hands its own parameters to a conditional helper and returns the error.
func (c *Code) forwardSelectors(call *callgraph.Site, helper *summary) {
	fn := call.Parent()
	if helper.Conditional&^c.summaries[fn].Conditional == 0 || c.selectsDelete(call, helper) || c.Follow(call, errflow.Failure).Reporter != fn {
		return
	}
	own := c.summaries[fn]
	for _, s := range helper.Selectors {
		if s.Param >= 0 && s.Param < len(call.Args) {
			s.Param = slices.IndexFunc(fn.Params, func(param *ir.Parameter) bool { return c.Source(call.Args[s.Param]) == param })
		}
		if s.Param >= 0 || s.Key != "" && c.paramsAmong(fn, Objects(call)) != 0 {
			own.Conditional, own.Selectors = own.Conditional|helper.Conditional, append(own.Selectors, s)
		}
	}
}

// comparison reads a guard as a value being equal, or not, to a constant.
func comparison(g errflow.Guard) (tested ir.Value, constant string, equal bool) {
	switch control := g.Control.(type) {
	case *ir.ConstantSwitch:
		if text, ok := spelling(control.Conds[g.Taken]); ok {
			return control.Tag, text, true
		}
	case *ir.If:
		op, ok := control.Cond.(*ir.BinOp)
		if !ok {
			return control.Cond, "true", g.Taken == 0
		}
		if text, ok := spelling(op.Y); ok && (op.Op == token.EQL || op.Op == token.NEQ) {
			return op.X, text, (op.Op == token.EQL) == (g.Taken == 0)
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
