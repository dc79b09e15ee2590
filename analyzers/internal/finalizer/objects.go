package finalizer

import (
	"slices"

	"honnef.co/go/tools/go/ir"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/buildir"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/callgraph"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/errflow"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
)

// Objects returns the API objects among a call's arguments.
func Objects(call *callgraph.Site) []ir.Value {
	return slices.DeleteFunc(slices.Clone(call.Args), func(arg ir.Value) bool { return !model.IsObject(arg.Type()) })
}

// ShareObject reports whether one of some values is in the same place as one of others.
func (c *Code) ShareObject(some, others []ir.Value) bool {
	return slices.ContainsFunc(some, func(a ir.Value) bool {
		return slices.ContainsFunc(others, func(b ir.Value) bool { return c.PlaceOf(a) == c.PlaceOf(b) })
	})
}

// makes reports whether the create's object, or its name, is among the other call's arguments.
func (c *Code) makes(create, call *callgraph.Site) bool {
	made := c.created(create)
	if result := create.Result(0); result != nil && model.IsObject(result.Type()) {
		made = append(made, result)
	}
	if given := Objects(call); len(given) > 0 && call.Verb != model.Evict {
		return c.ShareObject(made, given)
	}
	name := nameArgument(call)
	return name != nil && slices.ContainsFunc(made, func(object ir.Value) bool {
		return c.namedObject(name).Root == c.PlaceOf(object).Root || c.isNamed(object, name)
	})
}

// nameArgument returns the first string that a call is given, which is the name in a typed client's delete.
func nameArgument(call *callgraph.Site) ir.Value {
	for _, arg := range call.Args {
		if arg.Type().String() == "string" {
			return arg
		}
	}
	return nil
}

// namedObject returns the place that a name is read from.
func (c *Code) namedObject(name ir.Value) buildir.Place {
	if getter := c.At(c.Source(name)); getter != nil && model.GetsMetadata(getter.Symbol, "Name") && len(getter.Args) == 1 {
		place := c.PlaceOf(getter.Args[0])
		place.Path += ".Name"
		return place
	}
	return c.PlaceOf(name)
}

// isNamed reports whether an object's literal gives it the name.
func (c *Code) isNamed(object, name ir.Value) bool {
	var holds func(ir.Value) bool
	holds = func(v ir.Value) bool {
		literal, ok := v.(*ir.CompositeValue)
		if !ok {
			return false
		}
		for i, field := range literal.Values {
			declared := buildir.FieldOf(literal.Type(), i)
			if declared != nil && (declared.Embedded() && holds(field) ||
				declared.Name() == "Name" && (errflow.Same(field, name) || c.PlaceOf(field) == c.PlaceOf(name))) {
				return true
			}
		}
		return false
	}
	return slices.ContainsFunc(c.Stores(c.PlaceOf(object).Root), func(store *ir.Store) bool { return holds(store.Val) })
}
