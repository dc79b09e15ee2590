package errflow

import (
	"go/types"
	"slices"
	"strings"

	"honnef.co/go/tools/go/ir"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/buildir"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/callgraph"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
)

// subjectOf returns what a client's Delete deletes, unless it was read or is of unknown origin.
func (t *tracer) subjectOf(deletion *callgraph.Site) (subject, bool) {
	if given := objects(deletion); len(given) > 0 {
		return t.originOf(given[0])
	}
	name := nameArgument(deletion)
	getter, ok := buildir.MethodOf(deletion.Args[0].Type(), "Get").(*types.Func)
	if name == nil || !ok || getter.Signature().Results().Len() == 0 {
		return subject{}, false
	}
	object := subject{Type: model.TypeSymbol(getter.Signature().Results().At(0).Type()), Param: built}
	owner := t.namedObject(name)
	if owner.Path == ".Name" && owner.Param() >= 0 && model.TypeSymbol(owner.Root.Type()) == object.Type {
		object.Param = owner.Param()
	}
	return object, !strings.HasSuffix(owner.Path, "[].Name") || strings.HasPrefix(owner.Path, ".Spec") || strings.HasPrefix(owner.Path, ".Status")
}

// originOf tells whether an object is made up here or is a parameter. It fails for all others.
func (t *tracer) originOf(object ir.Value) (subject, bool) {
	place := t.PlaceOf(object)
	found := subject{Type: model.TypeSymbol(t.Source(object).Type()), Param: built}
	if place.Path != "" && place.Path != "[]" || t.isFilled(place.Root) {
		return found, false
	}
	switch root := place.Root.(type) {
	case *ir.Parameter:
		found.Param = place.Param()
		return found, root.Parent().Parent() == nil
	case *ir.Slice:
		elements := buildir.Elements(root)
		return found, len(elements) > 0 && slices.ContainsFunc(elements, t.isMadeUp)
	case *ir.Alloc:
		return found, place.Path == "" && !slices.ContainsFunc(t.Stores(root), func(store *ir.Store) bool {
			_, literal := store.Val.(*ir.CompositeValue)
			return !literal && !isZero(store.Val)
		})
	case *ir.Call:
		if call := t.At(root); call.Body() != nil {
			return found, t.builds(call.Body())
		} else if helper := t.callee(call); helper != nil {
			return found, helper.Builds
		}
	}
	return found, false
}

func (t *tracer) isMadeUp(object ir.Value) bool {
	origin, ok := t.originOf(object)
	return ok && origin.Param == built
}

// builds reports whether every object that fn returns is made up.
func (t *tracer) builds(fn *ir.Function) bool {
	results := fn.Signature.Results()
	builds, known := t.builders[fn]
	if known || results.Len() == 0 || t.summaries[fn].Does&reads != 0 || !model.IsObject(results.At(0).Type()) {
		return builds
	}
	t.builders[fn] = false
	t.builders[fn] = !slices.ContainsFunc(t.layoutOf(fn).returns, func(ret *ir.Return) bool {
		return !isZero(returned(ret, 0)) && !t.isMadeUp(returned(ret, 0))
	})
	return t.builders[fn]
}

// isFilled reports whether an object is handed to a call that may read it from the cluster.
func (t *tracer) isFilled(root ir.Value) bool {
	if root.Parent() == nil {
		return false
	}
	fn := buildir.Outermost(root.Parent())
	if t.filled[fn] == nil {
		t.filled[fn] = map[ir.Value]bool{}
		t.noteFilled(fn, t.filled[fn])
	}
	return t.filled[fn][root]
}

func (t *tracer) noteFilled(fn *ir.Function, filled map[ir.Value]bool) {
	for _, call := range t.In(fn) {
		unseen := call.Verb == model.None && t.callee(call) == nil && takesContext(call) && !observes(call)
		if unseen || t.does(call)&reads != 0 {
			for _, object := range objects(call) {
				filled[t.PlaceOf(object).Root] = true
			}
		}
	}
	for _, literal := range fn.AnonFuncs {
		t.noteFilled(literal, filled)
	}
}

// wasRead reports whether the code ahead of a call looks for objects of a type, so that it knows
// whether they exist. The read of the parent itself does not count.
func (t *tracer) wasRead(call *callgraph.Site, objectType model.Symbol) bool {
	for fn := call.Parent(); fn != nil; fn = fn.Parent() {
		at := t.Within(fn, call.CallInstruction)
		if at != nil && slices.ContainsFunc(t.layoutOf(fn).readers, func(read *callgraph.Site) bool {
			return read != call && buildir.Leads(read.CallInstruction, at) &&
				looksFor(read, objectType) && !t.readsParent(read)
		}) {
			return true
		}
	}
	return false
}

func (t *tracer) readsParent(read *callgraph.Site) bool {
	single := read.Verb == model.Get || isLister(read) && read.Name() == "Get"
	return single && t.follow(read, success).has(releases) && !t.follow(read, notFound).has(releases)
}

// looksFor reports whether a read yields objects of the type, names, or a yes or no.
func looksFor(read *callgraph.Site, objectType model.Symbol) bool {
	var yielded []types.Type
	if read.Verb != model.None {
		for _, object := range objects(read) {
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
		found := model.TypeSymbol(t)
		return basic || found == objectType || found == objectType+"List" ||
			model.IsObject(t) && (isUntyped(found) || isUntyped(objectType))
	})
}

// isUntyped reports whether objects of the type may be of any kind.
func isUntyped(s model.Symbol) bool {
	return s == "" || s.Name() == "Object" || s.Name() == "ObjectList" ||
		strings.HasPrefix(s.Name(), "Unstructured") || strings.HasPrefix(s.Name(), "PartialObjectMetadata")
}
