package errflow

import (
	"go/token"
	"go/types"
	"slices"

	"honnef.co/go/tools/go/ir"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/buildir"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
)

// singledOut returns the error that a condition holds against one special error, or nil. The supposed
// failure is none of those, provided that no code in view can have turned it into one:
//
//	errors.Is(err, sdk.ErrNotFound)
//	errors.As(err, &notFound) // of which nothing is read
//	err == sdk.ErrNotFound
func (t *Tracer) singledOut(cond ir.Value) ir.Value {
	var err ir.Value
	if test, ok := cond.(*ir.BinOp); ok && isSentinel(test.Y) && (test.Op == token.EQL || test.Op == token.NEQ) {
		err = test.X
	} else if call := t.At(cond); call != nil && len(call.Args) == 2 {
		role := model.ObjectCallOf(call.Symbol)
		if role == model.MatchesError && isSentinel(call.Args[1]) || role == model.ExtractsError && isMarker(call.Args[1]) {
			err = call.Args[0]
		}
	}
	if err == nil {
		return nil
	}
	if source := t.At(t.Source(err)); source == nil || source.Callee == nil || t.Sees(source) || len(source.Bodies)+len(source.Passed) > 0 {
		return nil
	}
	return err
}

func isSentinel(v ir.Value) bool {
	load, ok := buildir.Bare(v).(*ir.Load)
	if !ok {
		return false
	}
	_, global := load.X.(*ir.Global)
	return global && model.IsError(load.Type())
}

// isMarker reports whether the target of errors.As is of a concrete type, and is never read.
func isMarker(target ir.Value) bool {
	variable, ok := buildir.Bare(target).(*ir.Alloc)
	if !ok {
		return false
	}
	held := variable.Type().Underlying().(*types.Pointer).Elem()
	return !types.IsInterface(held) && !model.TypeSymbol(held).Under(model.APIErrors) &&
		!slices.ContainsFunc(*variable.Referrers(), func(use ir.Instruction) bool {
			switch use.(type) {
			case *ir.Load, *ir.FieldAddr:
				return true
			}
			return false
		})
}

// rulesOut binds such a condition where it is asked of the failure, and reports whether it did. It is
// not tainted, since success fails the test too.
func (p *path) rulesOut(instruction ir.Instruction) bool {
	cond, ok := instruction.(ir.Value)
	if !ok || cond.Type() != types.Typ[types.Bool] || !p.anyTainted(instruction) {
		return false
	}
	if err := p.singledOut(cond); err == nil || p.eval(err) != Failure {
		return false
	}
	test, compares := cond.(*ir.BinOp)
	p.bind(cond, Value{level: levelOf(compares && test.Op == token.NEQ)})
	return true
}
