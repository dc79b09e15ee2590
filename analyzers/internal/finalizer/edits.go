package finalizer

import (
	"cmp"
	"slices"

	"honnef.co/go/tools/go/ir"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/buildir"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/callgraph"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/errflow"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
)

// Removes reports whether an instruction takes a finalizer off one object, itself or through what it runs.
func (c *Code) Removes(instruction ir.Instruction) bool {
	return c.edits(instruction, c.removals, func(s *summary) bool { return s.Removes })
}

// RemovesWithin reports whether a function of the package has such an instruction.
func (c *Code) RemovesWithin(fn *ir.Function) bool { return c.summaries[fn].Removes }

// Adds is Removes for an add.
func (c *Code) Adds(instruction ir.Instruction) bool {
	return c.edits(instruction, c.adds, func(s *summary) bool { return s.Adds })
}

func (c *Code) edits(instruction ir.Instruction, direct map[ir.Instruction]buildir.Place, does func(*summary) bool) bool {
	if object, ok := direct[instruction]; ok {
		return !object.IsElement()
	}
	call := c.CallAt(instruction)
	if call == nil || call.Detached() {
		return false
	}
	runs := func(fn *ir.Function) bool { return does(c.summaries[fn]) && c.Awaits(call, fn) }
	if does(c.callee(call)) || slices.ContainsFunc(call.Bodies, runs) {
		return !slices.ContainsFunc(Objects(call), func(object ir.Value) bool { return c.PlaceOf(object).IsElement() })
	}
	return slices.ContainsFunc(call.Passed, runs)
}

// CallAt returns the call that an instruction is, or nil.
func (c *Code) CallAt(instruction ir.Instruction) *callgraph.Site {
	if _, ok := instruction.(ir.CallInstruction); !ok {
		return nil
	}
	return c.At(instruction)
}

// noteEdit records an instruction that itself adds or removes a finalizer.
func (c *Code) noteEdit(instruction ir.Instruction) {
	object, change := c.edit(instruction)
	if change == 0 {
		return
	}
	place, s := c.PlaceOf(object), c.summaries[instruction.Parent()]
	switch {
	case change&longer != 0:
		c.adds[instruction], s.Adds = place, s.Adds || !place.IsElement()
	case !c.undoesAdd(instruction, place) && !c.isScratchCopy(place):
		c.removals[instruction], s.Removes = place, s.Removes || !place.IsElement() && !c.forcesChildOut(instruction.Parent(), place, change)
	}
}

// forcesChildOut reports whether a function deletes an object, reads it back, and clears all its finalizers. That lets no parent go.
func (c *Code) forcesChildOut(fn *ir.Function, object buildir.Place, change listChange) bool {
	read := c.At(object.Root)
	return change == emptied && read != nil && slices.ContainsFunc(c.In(fn), func(call *callgraph.Site) bool {
		return (IsDelete(call) || model.SaysDelete(call.Name())) && buildir.Leads(call.CallInstruction, read.CallInstruction)
	})
}

// edit returns the object whose finalizers an instruction changes, and how:
//
//	obj.Finalizers = list
//	obj.SetFinalizers(list)
//	controllerutil.RemoveFinalizer(obj, name)
//	c.Patch(ctx, obj, client.RawPatch(types.MergePatchType, []byte(`{"metadata":{"finalizers":null}}`)))
func (c *Code) edit(instruction ir.Instruction) (ir.Value, listChange) {
	if store, ok := instruction.(*ir.Store); ok {
		if field, ok := store.Addr.(*ir.FieldAddr); ok && model.IsMetadata(buildir.FieldOf(field.X.Type(), field.Field), "Finalizers") {
			return field.X, c.listChangeOf(store.Val, map[ir.Value]bool{})
		}
	}
	switch call := c.CallAt(instruction); {
	case call == nil || len(call.Args) < 2:
	case model.SetsMetadata(call.Symbol, "Finalizers"):
		return call.Args[0], c.listChangeOf(call.Args[1], map[ir.Value]bool{})
	case model.Of(call.Symbol).Has(model.AddsFinalizer):
		return call.Args[0], longer
	case model.Of(call.Symbol).Has(model.RemovesFinalizer):
		return call.Args[0], shorter
	case call.Verb == model.Update && call.Value() != nil && slices.ContainsFunc(call.Args, c.isRemovingPatch):
		return append(Objects(call), call.Value())[0], shorter
	}
	return nil, 0
}

// isRemovingPatch reports whether a patch is made of a text that removes a finalizer, be it formatted or a helper's.
func (c *Code) isRemovingPatch(patch ir.Value) bool {
	return model.MayBePatch(patch.Type()) && c.DependsOn(patch, func(v ir.Value) bool {
		if call := c.At(v); call != nil && call.Body() != nil {
			return c.makesRemovingPatch(call.Body())
		} else if call != nil {
			return c.callee(call).Patches
		}
		text, ok := buildir.ConstString(v)
		return ok && model.PatchRemovesFinalizer(text)
	})
}

func (c *Code) makesRemovingPatch(fn *ir.Function) bool {
	makes, known := c.patchers[fn]
	if !known && fn.Signature.Results().Len() > 0 && model.MayBePatch(fn.Signature.Results().At(0).Type()) {
		c.patchers[fn] = false
		makes = slices.ContainsFunc(c.Returns(fn), func(ret *ir.Return) bool { return c.isRemovingPatch(errflow.Returned(ret, 0)) })
		c.patchers[fn] = makes
	}
	return makes
}

// undoesAdd reports whether a removal only takes back an add that could not be stored:
//
//	controllerutil.AddFinalizer(obj, name)
//	if err := c.Update(ctx, obj); err != nil { controllerutil.RemoveFinalizer(obj, name) }
func (c *Code) undoesAdd(removal ir.Instruction, object buildir.Place) bool {
	if c.IsErrorFree(removal.Block()) {
		return false
	}
	for instruction := range buildir.Instructions(removal.Parent()) {
		if added, change := c.edit(instruction); change&longer != 0 && c.PlaceOf(added) == object && buildir.Precedes(instruction, removal) {
			return true
		}
	}
	return false
}

// isScratchCopy reports whether an object is a copy or a literal that is neither updated nor returned:
//
//	clone := template.DeepCopy()
//	clone.Finalizers = nil
//	c.Create(ctx, clone)
func (c *Code) isScratchCopy(object buildir.Place) bool {
	copied := c.At(object.Root)
	if object.Path != "" || (copied == nil || copied.Name() != "DeepCopy") && !c.IsMadeUp(object.Root) {
		return false
	}
	fn := buildir.Outermost(object.Root.Parent())
	is := func(v ir.Value) bool { return c.PlaceOf(v) == object }
	return !slices.ContainsFunc(c.callsWithin(fn), func(call *callgraph.Site) bool {
		return c.Does(call).Has(model.Update, model.CallsOut) && slices.ContainsFunc(call.Args, is)
	}) && !slices.ContainsFunc(c.Returns(fn), func(ret *ir.Return) bool { return slices.ContainsFunc(ret.Results, is) })
}

// callsWithin lists the calls of a function and of the literals in it.
func (c *Code) callsWithin(fn *ir.Function) []*callgraph.Site {
	calls := slices.Clip(c.In(fn))
	for _, literal := range fn.AnonFuncs {
		calls = append(calls, c.callsWithin(literal)...)
	}
	return calls
}

// implicitRemoval returns the last return of a function on whose success a framework removes the finalizer, or nil.
func (c *Code) implicitRemoval(fn *ir.Function) ir.Instruction {
	if returns := c.Returns(fn); len(returns) > 0 && c.Is(fn, callgraph.Finalizes) {
		return slices.MaxFunc(returns, func(a, b *ir.Return) int { return cmp.Compare(a.Pos(), b.Pos()) })
	}
	return nil
}
