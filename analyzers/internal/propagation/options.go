package propagation

import (
	"go/types"
	"slices"

	"honnef.co/go/tools/go/ir"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/buildir"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
)

// A policy says whether options may hold a propagation policy.
type policy bool

const (
	absent   policy = false
	possible policy = true
)

func isOptions(v ir.Value) bool {
	t := v.Type()
	if list, ok := t.Underlying().(*types.Slice); ok {
		t = list.Elem()
	}
	return model.IsDeleteOptions(model.TypeSymbol(t)) || model.IsOptionInterface(model.TypeSymbol(t))
}

// policyOf judges options. If they are a parameter of fn, with nothing added that holds a policy, it returns its index too.
func (s *search) policyOf(options ir.Value, fn *ir.Function) (policy, int) {
	j := &judge{search: s, fn: fn, param: none, seen: map[ir.Value]bool{}}
	return policy(j.mayHold(options)), j.param
}

type judge struct {
	*search
	fn    *ir.Function
	param int
	seen  map[ir.Value]bool
}

func (j *judge) mayHold(v ir.Value) bool {
	for boxed, ok := v.(*ir.MakeInterface); ok; boxed, ok = v.(*ir.MakeInterface) {
		v = boxed.X
	}
	if v = j.Variable(v); j.seen[v] || model.IsOptionWithoutPolicy(model.TypeSymbol(v.Type())) {
		return false
	}
	j.seen[v] = true
	switch v := v.(type) {
	case *ir.Const:
		return v.Value != nil
	case *ir.AggregateConst:
		return j.anyField(v.Type(), v.Values)
	case *ir.CompositeValue:
		return j.anyField(v.Type(), v.Values)
	case *ir.Phi:
		return slices.ContainsFunc(v.Edges, j.mayHold)
	case *ir.Slice:
		_, literal := v.X.(*ir.Alloc)
		return !literal || slices.ContainsFunc(buildir.Elements(v), j.mayHold)
	case *ir.Load:
		return j.mayHold(v.X)
	case *ir.Alloc:
		return !isOptionsVariable(v) || j.isGivenPolicy(v)
	case *ir.Parameter:
		j.param = slices.Index(j.fn.Params, v)
		return j.param == none || !isOptions(v)
	case *ir.Call:
		return j.mayReturn(v)
	}
	return true
}

func isOptionsVariable(v *ir.Alloc) bool {
	held := v.Type().Underlying().(*types.Pointer).Elem()
	_, isList := held.Underlying().(*types.Slice)
	return isList || model.IsDeleteOptions(model.TypeSymbol(held))
}

func (j *judge) anyField(t types.Type, values []ir.Value) bool {
	for i, v := range values {
		if field := buildir.FieldOf(t, i); field == nil || model.MayHoldPolicy(field.Name()) && j.mayHold(v) {
			return true
		}
	}
	return false
}

// isGivenPolicy reports whether anything that is done with a variable of options may put a policy there.
func (j *judge) isGivenPolicy(address ir.Value) bool {
	return slices.ContainsFunc(*address.Referrers(), func(use ir.Instruction) bool {
		switch use := use.(type) {
		case *ir.Load, *ir.BlankStore:
			return false
		case *ir.Store:
			return use.Addr == address && j.mayHold(use.Val) || use.Val == address && !isArgument(use.Addr)
		case *ir.FieldAddr:
			return model.MayHoldPolicy(buildir.FieldOf(use.X.Type(), use.Field).Name())
		case *ir.MakeInterface:
			return j.isGivenPolicy(use)
		case *ir.CompositeValue: // a list of options
			return false
		case *ir.Call:
			return !model.Deleting.Has(j.At(use).Verb)
		}
		return true
	})
}

func isArgument(address ir.Value) bool {
	_, ok := address.(*ir.IndexAddr)
	return ok
}

func (j *judge) mayReturn(call *ir.Call) bool {
	if builtin, ok := call.Call.Value.(*ir.Builtin); ok && builtin.Name() == "append" {
		return slices.ContainsFunc(call.Call.Args, j.mayHold)
	}
	site := j.At(call)
	if body := site.Body(); body != nil {
		for instruction := range buildir.Instructions(body) {
			if ret, ok := instruction.(*ir.Return); ok && slices.ContainsFunc(ret.Results, j.mayHold) {
				return true
			}
		}
		return len(body.Blocks) == 0
	}
	return !model.IsOptionWithoutPolicy(site.Symbol) || j.isGivenPolicy(call)
}
