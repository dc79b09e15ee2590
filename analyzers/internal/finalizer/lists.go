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

// A listChange is the set of ways in which a list may differ from the one that it replaces.
type listChange uint8

const (
	emptied listChange = 1 << iota
	shorter
	longer
)

// listChangeOf tells from its making what a new list of finalizers is. It is zero if nothing tells.
func (c *Code) listChangeOf(list ir.Value, seen map[ir.Value]bool) listChange {
	if list = c.Source(list); seen[list] {
		return 0
	}
	seen[list] = true
	var change listChange
	switch list := list.(type) {
	case *ir.Const:
		return emptied
	case *ir.MakeSlice:
		if errflow.IsZero(list.Len) {
			return emptied
		}
	case *ir.Slice:
		switch {
		case len(buildir.Elements(list)) > 0:
		case list.High != nil && errflow.IsZero(list.High), list.High == nil && list.Low == nil:
			return emptied
		default:
			return shorter
		}
	case *ir.Phi:
		for _, edge := range list.Edges {
			change |= c.listChangeOf(edge, seen)
		}
	case *ir.Load:
		if _, local := c.Variable(list.X).(*ir.Alloc); local {
			for _, store := range c.Stores(list.X) {
				change |= c.listChangeOf(store.Val, seen)
			}
		}
	case *ir.Extract:
		return c.listChangeOf(list.Tuple, seen)
	case *ir.Call:
		if call := c.At(list); call != nil {
			return c.listChangeAt(call, seen)
		}
	}
	return change
}

func (c *Code) listChangeAt(call *callgraph.Site, seen map[ir.Value]bool) listChange {
	switch builtin, _ := call.Common().Value.(*ir.Builtin); {
	case builtin != nil && builtin.Name() == "append":
		change := c.appended(call.Args[1])
		if change == shorter && c.growsFromParameter(call.Args[0], map[ir.Value]bool{}) { // it merges two lists
			change = 0
		}
		return c.listChangeOf(call.Args[0], seen)&^emptied | change
	case model.Of(call.Symbol).Has(model.FiltersList):
		return shorter
	case call.Body() != nil:
		return c.listChangeBy(call.Body())
	case model.IsSetCall(call.Symbol) && len(call.Args) == 1 && model.IsSetCall(model.TypeSymbol(call.Args[0].Type())):
		// names := sets.New(obj.Finalizers...); names.Delete(name); sets.List(names)
		set := c.Source(call.Args[0])
		if uses := set.Referrers(); uses != nil && slices.ContainsFunc(*uses, func(use ir.Instruction) bool {
			return c.CallAt(use) != nil && model.Of(c.At(use).Symbol).Has(model.FiltersList)
		}) {
			return shorter
		}
		return c.listChangeOf(set, seen)
	}
	return c.callee(call).List
}

// growsFromParameter reports whether a list is a whole parameter, or that with more appended.
func (c *Code) growsFromParameter(list ir.Value, seen map[ir.Value]bool) bool {
	if list = c.Source(list); seen[list] {
		return false
	}
	seen[list] = true
	switch list := list.(type) {
	case *ir.Parameter:
		return true
	case *ir.Phi:
		return slices.ContainsFunc(list.Edges, func(edge ir.Value) bool { return c.growsFromParameter(edge, seen) })
	case *ir.Call:
		builtin, ok := list.Call.Value.(*ir.Builtin)
		return ok && builtin.Name() == "append" && c.growsFromParameter(list.Call.Args[0], seen)
	}
	return false
}

// appended tells the tail of a filter or a splice from an addition:
//
//	kept = append(kept, finalizers[i])
//	append(finalizers[:i], finalizers[i+1:]...)
func (c *Code) appended(tail ir.Value) listChange {
	elements := buildir.Elements(tail)
	_, sliced := tail.(*ir.Slice)
	switch {
	case slices.ContainsFunc(elements, func(v ir.Value) bool { return !c.PlaceOf(v).IsElement() }):
		return longer
	case sliced:
		return shorter
	}
	return 0
}

// listChangeBy is listChangeOf for what a function from a list to a list returns.
func (c *Code) listChangeBy(fn *ir.Function) listChange {
	isList := func(t types.Type) bool {
		_, isSlice := t.Underlying().(*types.Slice)
		_, generic := t.(*types.TypeParam)
		return isSlice || generic
	}
	change, known := c.filters[fn]
	if known || fn.Signature.Results().Len() == 0 || !isList(fn.Signature.Results().At(0).Type()) ||
		!slices.ContainsFunc(fn.Params, func(param *ir.Parameter) bool { return isList(param.Type()) || model.IsObject(param.Type()) }) {
		return change
	}
	c.filters[fn] = 0
	for _, ret := range c.Returns(fn) {
		change |= c.listChangeOf(errflow.Returned(ret, 0), map[ir.Value]bool{}) &^ emptied // as for an empty argument
	}
	c.filters[fn] = change
	return change
}

func (c *Code) isFinalizerList(v ir.Value) bool {
	getter := c.At(c.Source(v))
	return getter != nil && model.GetsMetadata(getter.Symbol, "Finalizers") || strings.HasSuffix(c.PlaceOf(v).Path, ".Finalizers")
}
