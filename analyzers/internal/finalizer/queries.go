package finalizer

import (
	"go/types"
	"slices"

	"honnef.co/go/tools/go/ir"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/buildir"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/callgraph"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
)

// An Edit is a statement or a library call that changes an object's finalizers.
type Edit struct {
	Object        ir.Value
	Name          ir.Value // of the finalizer, or nil
	List          ir.Value // the new list, where the edit sets one
	Adds, Removes bool     // neither, if nothing tells how the new list differs, or if it undoes an add
}

// EditAt returns the edit that an instruction itself makes, if any.
func (c *Code) EditAt(instruction ir.Instruction) (Edit, bool) {
	object, change := c.edit(instruction)
	if object == nil {
		return Edit{}, false
	}
	e := Edit{Object: object, Adds: change&longer != 0, Removes: change != 0 && change&longer == 0}
	e.Removes = e.Removes && !c.undoesAdd(instruction, c.PlaceOf(object))
	switch call := c.CallAt(instruction); {
	case call == nil:
		e.List = instruction.(*ir.Store).Val
	case call.Verb != model.None:
	case isString(call.Args[1]):
		e.Name = call.Args[1]
	default:
		e.List = call.Args[1]
	}
	e.Removes = e.Removes && !c.isSortedOutByFailures(e.List)
	if made, ok := e.List.(*ir.Call); ok {
		for _, arg := range made.Call.Args {
			if elements := buildir.Elements(arg); len(elements) == 1 {
				arg = elements[0]
			}
			if isString(arg) {
				e.Name = arg
			}
		}
	}
	return e, true
}

// isSortedOutByFailures reports whether a loop builds a list beside calls that can fail, so that it may keep every name:
//
//	for _, name := range obj.Finalizers { if err := r.run(ctx, name); err != nil { kept = append(kept, name) } }
func (c *Code) isSortedOutByFailures(list ir.Value) bool {
	return list != nil && c.DependsOn(list, func(v ir.Value) bool {
		phi, ok := v.(*ir.Phi)
		return ok && types.Identical(phi.Type(), list.Type()) && buildir.InLoop(phi.Block()) &&
			slices.ContainsFunc(c.In(phi.Parent()), func(call *callgraph.Site) bool { return call.Block().SCC == phi.Block().SCC && c.CanFail(call) })
	})
}

func isString(v ir.Value) bool {
	return types.Identical(v.Type().Underlying(), types.Typ[types.String])
}

// CleansOutside reports whether a call counts as a delete although it asks nothing of the API
// server: by its name, or because the user lists it.
func (c *Code) CleansOutside(call *callgraph.Site) bool {
	if isListed(call.Symbol) {
		return true
	}
	return call.Verb == model.None && model.SaysDelete(call.Name()) && c.CanFail(call) && c.mayDelete(call) &&
		(!c.Sees(call) || c.Does(call).Has(model.CallsOut) && !c.Does(call).Meets(model.Deleting))
}

// DeletionReadAt returns the object whose deletion timestamp or finalizers an instruction itself reads, or nil.
func (c *Code) DeletionReadAt(instruction ir.Instruction) ir.Value {
	if !c.readsDeletion(instruction) {
		return nil
	}
	if call := c.CallAt(instruction); call != nil && len(call.Args) > 0 {
		return call.Args[0]
	}
	return *instruction.Operands(nil)[0]
}

// KindOf returns the type of an API object, or of the one that some metadata lies in. It is empty if that may be any.
func KindOf(object ir.Value) model.Symbol {
	t := around(object).Type()
	if !model.IsObject(t) {
		return ""
	}
	return kindOf(t)
}
