package errflow

import (
	"go/constant"
	"go/token"
	"go/types"
	"slices"

	"honnef.co/go/tools/go/ir"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/buildir"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/callgraph"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
)

// A level tells a value from its type's zero: nil, false, 0, empty, or a result that asks for nothing.
type level uint8

const (
	unknown level = iota
	zero
	set
)

func levelOf(truth bool) level {
	if truth {
		return set
	}
	return zero
}

func (l level) not() level { return [...]level{unknown, set, zero}[l] }

// A value is what is known of an IR value on one path.
type value struct {
	level    level
	due      bool // it might be otherwise had the call not failed
	notFound bool // IsNotFound is true of it
}

// The errors that a call can be supposed to return.
var (
	success  = value{level: zero}
	failure  = value{level: set, due: true}
	notFound = value{level: set, due: true, notFound: true}
	unsure   = value{due: true}
)

// with returns the value of something that holds both.
func (v value) with(other value) value {
	sum := value{due: v.due || other.due, notFound: v.notFound || other.notFound}
	switch {
	case v.level == set || other.level == set:
		sum.level = set
	case v.level == zero && other.level == zero:
		sum.level = zero
	}
	return sum
}

func compareWithZero(op token.Token, l level) level {
	switch op {
	case token.NEQ, token.GTR:
		return l
	case token.EQL, token.LEQ:
		return l.not()
	}
	return unknown
}

func isZero(v ir.Value) bool {
	switch v := v.(type) {
	case *ir.AggregateConst:
		return !slices.ContainsFunc(v.Values, func(field ir.Value) bool { return field != nil && !isZero(field) })
	case *ir.Const:
		return v.Value == nil || slices.Contains([]string{"false", "0", `""`}, v.Value.ExactString())
	}
	return false
}

// same reports whether two values are one, or are spelt alike.
func same(a, b ir.Value) bool {
	switch a := a.(type) {
	case *ir.Const:
		if b, ok := b.(*ir.Const); ok && a.Value != nil && b.Value != nil {
			return a.Value.Kind() == b.Value.Kind() && constant.Compare(a.Value, token.EQL, b.Value)
		}
	case *ir.Load:
		if b, ok := b.(*ir.Load); ok {
			return a.X == b.X
		}
	case *ir.MakeInterface:
		if b, ok := b.(*ir.MakeInterface); ok {
			return types.Identical(a.X.Type(), b.X.Type()) && same(a.X, b.X)
		}
	case *ir.CompositeValue:
		if b, ok := b.(*ir.CompositeValue); ok {
			return slices.EqualFunc(a.Values, b.Values, same)
		}
	case *ir.Call:
		if b, ok := b.(*ir.Call); ok && a.Call.StaticCallee() != nil {
			return a.Call.Value == b.Call.Value && slices.EqualFunc(a.Call.Args, b.Call.Args, same)
		}
	}
	return a == b || isZero(a) && isZero(b)
}

// cellOf returns the local variable or map that an address lies in, or nil.
func (t *tracer) cellOf(address ir.Value) ir.Value {
	for {
		switch part := t.Variable(address).(type) {
		case *ir.FieldAddr:
			address = part.X
		case *ir.IndexAddr:
			address = part.X
		case *ir.Slice:
			address = part.X
		case *ir.Alloc, *ir.MakeMap, *ir.MakeSlice:
			return part
		default:
			return nil
		}
	}
}

// prior returns the level of a value with no path in mind, where no call has failed.
func (t *tracer) prior(v ir.Value) level {
	if _, ok := v.(ir.Constant); ok {
		return levelOf(!isZero(v))
	}
	if !holdsErrors(v.Type()) && !model.IsResult(v.Type()) {
		return unknown
	}
	l, known := t.priors[v]
	if !known {
		t.priors[v] = unknown
		l = t.decide(v)
		t.priors[v] = l
	}
	return l
}

func (t *tracer) decide(v ir.Value) level {
	switch v := v.(type) {
	case *ir.MakeInterface:
		if model.IsError(v.X.Type()) && t.At(v.X) != nil {
			return t.prior(v.X)
		}
		return set
	case *ir.ChangeInterface:
		return t.prior(v.X)
	case *ir.CompositeValue:
		sum := success
		for _, field := range v.Values {
			sum = sum.with(value{level: t.prior(field)})
		}
		return sum.level
	case *ir.Phi:
		if slices.ContainsFunc(v.Edges, func(edge ir.Value) bool { return t.prior(edge) == zero }) {
			return zero
		}
	case *ir.Load:
		return t.loaded(v)
	case *ir.Call, *ir.Extract:
		if call := t.At(v); call != nil {
			return t.usual(call, v.Type())
		}
	}
	return unknown
}

// loaded takes a variable for zero, unless it has surely been given something else.
func (t *tracer) loaded(load *ir.Load) level {
	if _, sentinel := load.X.(*ir.Global); sentinel && model.IsError(load.Type()) {
		return set
	}
	if t.cellOf(load.X) != t.Variable(load.X) {
		return unknown
	}
	for _, use := range *load.X.Referrers() {
		assignments := []ir.Instruction{use}
		if field, ok := use.(*ir.FieldAddr); ok {
			assignments = *field.Referrers()
		}
		for _, assignment := range assignments {
			if store, ok := assignment.(*ir.Store); ok && buildir.Precedes(store, load) && t.prior(store.Val) != zero {
				return unknown
			}
		}
	}
	return zero
}

// usual returns the level of a call's error or reconcile result where it is handed no error.
func (t *tracer) usual(call *callgraph.Site, result types.Type) level {
	switch ends := t.ends(call); {
	case model.IsResult(result) && ends == undecided:
		return unknown
	case model.IsResult(result):
		return levelOf(ends == alwaysRequeues)
	case ends == undecided:
		return levelOf(makesError(call))
	default:
		return levelOf(ends == alwaysFails)
	}
}

// makesError reports whether a function that we cannot see is a constructor of errors.
func makesError(call *callgraph.Site) bool {
	if role := model.Of(call.Symbol).OnError(); role != model.None {
		return role == model.Formats
	}
	return call.Common().Signature().Results().Len() == 1 && !call.Common().IsInvoke() && !takesContext(call) &&
		model.Says(call.Name(), "new", "error", "errorf", "err")
}
