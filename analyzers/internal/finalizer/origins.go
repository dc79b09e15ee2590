package finalizer

import (
	"go/types"
	"slices"
	"strings"

	"honnef.co/go/tools/go/ir"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/buildir"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/callgraph"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/errflow"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
)

// targetOf returns what a client's Delete deletes. It fails if that was read or is of unknown origin.
func (c *Code) targetOf(deletion *callgraph.Site) (target, bool) {
	if given := Objects(deletion); len(given) > 0 {
		return c.originOf(given[0])
	}
	name := nameArgument(deletion)
	getter, ok := buildir.MethodOf(deletion.Args[0].Type(), "Get").(*types.Func)
	if name == nil || !ok || getter.Signature().Results().Len() == 0 {
		return target{}, false
	}
	return c.targetNamed(name, kindOf(getter.Signature().Results().At(0).Type()))
}

// targetNamed is targetOf for an object of which only the name is given.
func (c *Code) targetNamed(name ir.Value, kind model.Symbol) (target, bool) {
	object, owner := target{Type: kind, Param: built}, c.namedObject(name)
	switch holder := c.holderOfName(name); {
	case owner.Path == "" && owner.Param() >= 0 && owner.Root.Parent().Parent() == nil:
		object.Param, object.Named = owner.Param(), true
	case owner.Path == ".Name" && owner.Param() >= 0 && kindOf(owner.Root.Type()) == kind:
		object.Param = owner.Param()
	case holder != nil && kind != "" && kindOf(holder.Type()) == kind && !c.IsMadeUp(holder):
		return object, false
	}
	return object, !strings.HasSuffix(owner.Path, "[].Name") || strings.HasPrefix(owner.Path, ".Spec") || strings.HasPrefix(owner.Path, ".Status")
}

// holderOfName returns the object from whose metadata a name is loaded, or nil.
func (c *Code) holderOfName(name ir.Value) ir.Value {
	if load, ok := c.Source(name).(*ir.Load); ok {
		if field, ok := load.X.(*ir.FieldAddr); ok && model.IsMetadata(buildir.FieldOf(field.X.Type(), field.Field), "Name") {
			return around(field.X)
		}
	}
	return nil
}

// around returns the object in which metadata is embedded, or else the value itself.
func around(metadata ir.Value) ir.Value {
	for {
		metadata = buildir.Bare(metadata)
		field, ok := metadata.(*ir.FieldAddr)
		if !ok || !buildir.FieldOf(field.X.Type(), field.Field).Embedded() || model.IsObject(field.Type()) {
			return metadata
		}
		metadata = field.X
	}
}

// DeletesWhatWasRead reports whether a delete's object may be one that the pass has read, so that
// the next pass goes another way without it.
func (c *Code) DeletesWhatWasRead(deletion *callgraph.Site) bool {
	if !IsDelete(deletion) {
		return slices.ContainsFunc(Objects(deletion), func(object ir.Value) bool { return c.PlaceOf(object).IsElement() })
	}
	object, known := c.targetOf(deletion)
	return deletion.Verb != model.DeleteMany && (!known || object.Param != built && !object.Named) || c.wasRead(deletion, object.Type)
}

// originOf tells whether an object is made up here or is a parameter. It fails for all others.
func (c *Code) originOf(object ir.Value) (target, bool) {
	place := c.PlaceOf(object)
	found := target{Type: kindOf(c.Source(object).Type()), Param: built}
	if place.Path != "" && place.Path != "[]" || c.isFilled(place.Root) {
		return found, false
	}
	switch root := place.Root.(type) {
	case *ir.Parameter:
		found.Param = place.Param()
		return found, root.Parent().Parent() == nil
	case *ir.Slice:
		elements := buildir.Elements(root)
		return found, len(elements) > 0 && slices.ContainsFunc(elements, c.IsMadeUp)
	case *ir.Alloc:
		return found, place.Path == "" && !slices.ContainsFunc(c.Stores(root), func(store *ir.Store) bool {
			_, literal := store.Val.(*ir.CompositeValue)
			return !literal && !errflow.IsZero(store.Val)
		})
	case *ir.Call:
		if call := c.At(root); call.Body() != nil {
			return found, c.builds(call.Body())
		}
		return found, c.callee(c.At(root)).Builds
	}
	return found, false
}

// IsMadeUp reports whether an object is built by the code, and was not read from the cluster.
func (c *Code) IsMadeUp(object ir.Value) bool {
	origin, ok := c.originOf(object)
	return ok && origin.Param == built
}

// builds reports whether every object that fn returns is made up.
func (c *Code) builds(fn *ir.Function) bool {
	results := fn.Signature.Results()
	builds, known := c.builders[fn]
	if known || results.Len() == 0 || c.EffectsIn(fn).Meets(model.Reading) || !model.IsObject(results.At(0).Type()) {
		return builds
	}
	c.builders[fn] = false
	c.builders[fn] = !slices.ContainsFunc(c.Returns(fn), func(ret *ir.Return) bool {
		return !errflow.IsZero(errflow.Returned(ret, 0)) && !c.IsMadeUp(errflow.Returned(ret, 0))
	})
	return c.builders[fn]
}

// isFilled reports whether an object is handed to a call that may read it from the cluster.
func (c *Code) isFilled(root ir.Value) bool {
	if root.Parent() == nil {
		return false
	}
	fn := buildir.Outermost(root.Parent())
	if c.filled[fn] == nil {
		c.filled[fn] = map[ir.Value]bool{}
		for _, call := range c.callsWithin(fn) {
			unseen := call.Verb == model.None && !c.Sees(call) && errflow.TakesContext(call) && !c.Does(call).Has(model.Logs, model.Records)
			if unseen || c.Does(call).Meets(model.Reading) {
				for _, object := range Objects(call) {
					c.filled[fn][c.PlaceOf(object).Root] = true
				}
			}
		}
	}
	return c.filled[fn][root]
}

// wasRead reports whether the code ahead of a call looks for objects of a type, so that it knows
// whether they exist. The read of the parent itself does not count.
func (c *Code) wasRead(call *callgraph.Site, objectType model.Symbol) bool {
	for fn := call.Parent(); fn != nil; fn = fn.Parent() {
		at := c.Within(fn, call.CallInstruction)
		if at != nil && slices.ContainsFunc(c.CallsThat(fn, model.Reading), func(read *callgraph.Site) bool {
			return read != call && buildir.Leads(read.CallInstruction, at) &&
				looksFor(read, objectType) && !c.readsParent(read) && !c.asksAheadOfDeletion(read, at)
		}) {
			return true
		}
	}
	return false
}

// asksAheadOfDeletion reports whether a helper gives a yes or no, or a name, ahead of the deletion branch
// that holds an instruction. It then tells nothing of what that branch cleans up.
func (c *Code) asksAheadOfDeletion(read *callgraph.Site, at ir.Instruction) bool {
	results := read.Common().Signature().Results()
	if results.Len() == 0 || read.Verb != model.None {
		return false
	}
	if _, basic := results.At(0).Type().Underlying().(*types.Basic); !basic {
		return false
	}
	for g := range errflow.Guards(at.Block()) {
		if branch, ok := g.Control.(*ir.If); ok && buildir.Precedes(read.CallInstruction, branch) && c.TestsDeletion(branch.Cond) &&
			!c.DependsOn(branch.Cond, func(v ir.Value) bool { return c.At(v) == read }) {
			return true
		}
	}
	return false
}

func (c *Code) readsParent(read *callgraph.Site) bool {
	single := read.Verb == model.Get || model.ListerVerb(read.Callee) == model.Get
	return single && c.Follow(read, errflow.Success).Step != nil && c.Follow(read, errflow.NotFound).Step == nil
}

// looksFor reports whether a read yields objects of the type, names, or a yes or no.
func looksFor(read *callgraph.Site, objectType model.Symbol) bool {
	var yielded []types.Type
	if read.Verb != model.None {
		for _, object := range Objects(read) {
			yielded = append(yielded, buildir.Bare(object).Type())
		}
	}
	for result := range read.Common().Signature().Results().Variables() {
		yielded = append(yielded, result.Type())
	}
	return slices.ContainsFunc(yielded, func(t types.Type) bool {
		if list, ok := t.Underlying().(*types.Slice); ok {
			t = list.Elem()
		}
		_, basic := t.Underlying().(*types.Basic)
		found := kindOf(t)
		return basic || model.IsObject(t) && (found == objectType || found == objectType+"List" || found == "" || objectType == "")
	})
}

// kindOf names the type of an API object, or is empty if it may be of any kind.
func kindOf(t types.Type) model.Symbol {
	if model.IsAnyKind(t) {
		return ""
	}
	return model.TypeSymbol(t)
}
