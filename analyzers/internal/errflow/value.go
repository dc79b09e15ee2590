package errflow

import (
	"go/constant"
	"go/token"
	"go/types"
	"slices"

	"honnef.co/go/tools/go/ir"
)

// A level tells a value from its type's zero: nil, false, 0, empty, or a result that asks for nothing.
type level uint8

const (
	unknown level = iota
	zero
	nonzero
)

func levelOf(truth bool) level {
	if truth {
		return nonzero
	}
	return zero
}

func (l level) not() level { return [...]level{unknown, nonzero, zero}[l] }

// A Value is what is known of an IR value on one path.
type Value struct {
	level    level
	tainted  bool // it might be otherwise had the call not failed
	notFound bool // IsNotFound is true of it
}

// The errors that a call can be supposed to return.
var (
	Success  = Value{level: zero}
	Failure  = Value{level: nonzero, tainted: true}
	NotFound = Value{level: nonzero, tainted: true, notFound: true}
)

var unsure = Value{tainted: true}

// with returns the value of something that holds both.
func (v Value) with(other Value) Value {
	sum := Value{tainted: v.tainted || other.tainted, notFound: v.notFound || other.notFound}
	switch {
	case v.level == nonzero || other.level == nonzero:
		sum.level = nonzero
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

// IsZero reports whether a value is a constant, and the zero of its type.
func IsZero(v ir.Value) bool {
	switch v := v.(type) {
	case *ir.AggregateConst:
		return !slices.ContainsFunc(v.Values, func(field ir.Value) bool { return field != nil && !IsZero(field) })
	case *ir.Const:
		return v.Value == nil || slices.Contains([]string{"false", "0", `""`}, v.Value.ExactString())
	}
	return false
}

// Same reports whether two values are one, or are spelt alike.
func Same(a, b ir.Value) bool {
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
			return types.Identical(a.X.Type(), b.X.Type()) && Same(a.X, b.X)
		}
	case *ir.CompositeValue:
		if b, ok := b.(*ir.CompositeValue); ok {
			return slices.EqualFunc(a.Values, b.Values, Same)
		}
	case *ir.Call:
		if b, ok := b.(*ir.Call); ok && a.Call.StaticCallee() != nil {
			return a.Call.Value == b.Call.Value && slices.EqualFunc(a.Call.Args, b.Call.Args, Same)
		}
	}
	return a == b || IsZero(a) && IsZero(b)
}

// cellOf returns the local variable or map that an address lies in, or nil.
func (s *Summaries) cellOf(address ir.Value) ir.Value {
	for {
		switch part := s.Variable(address).(type) {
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
