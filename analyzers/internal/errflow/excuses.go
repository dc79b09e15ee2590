package errflow

import (
	"slices"
	"strings"

	"honnef.co/go/tools/go/ir"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/buildir"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/callgraph"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
)

// isExcused reports whether a call is a rollback or a temporary object's cleanup, itself or
// wherever its function is used.
func (s lossSearch) isExcused(call *callgraph.Site) bool {
	if s.kinds[call]&anyWrite != 0 {
		return false
	}
	return s.isJustCreated(call) || call.Deferred() && s.isTemporary(call) || s.endsInTrouble(call) || s.onlyRollsBack(call.Parent())
}

// isRollback is isExcused for the call of a helper that drops the error itself.
func (s lossSearch) isRollback(use *callgraph.Site) bool {
	o := s.follow(use, success)
	return o.has(fails) && !o.has(succeeds|requeues) || s.isExcused(use)
}

func (s lossSearch) onlyRollsBack(fn *ir.Function) bool {
	only, known := s.rollbacks[fn]
	if !known {
		s.rollbacks[fn] = false
		uses := s.Uses(fn)
		only = len(uses) > 0 && !slices.ContainsFunc(uses, func(use *callgraph.Site) bool { return !s.isRollback(use) })
		s.rollbacks[fn] = only
	}
	return only
}

// isPeriodic reports whether a timer runs the call again whatever comes of it, as in a garbage collector.
func (s lossSearch) isPeriodic(call *callgraph.Site) bool {
	fn := call.Parent()
	if s.Serves(fn, callgraph.Reconciles) {
		return false
	}
	if model.Of(call.Symbol).Has(model.RunLoop, model.RunForever) || s.ticks(call.Block()) {
		return true
	}
	periodic, known := s.periodic[fn]
	if !known {
		s.periodic[fn] = false
		periodic = len(s.Uses(fn)) > 0 && !slices.ContainsFunc(s.Uses(fn), func(use *callgraph.Site) bool { return !s.isPeriodic(use) })
		s.periodic[fn] = periodic
	}
	return periodic
}

// ticks reports whether a block is in a loop that waits on a ticker.
func (t *tracer) ticks(block *ir.BasicBlock) bool {
	isTicker := func(channel ir.Value) bool {
		tick := t.At(t.Source(channel))
		place := t.PlaceOf(channel)
		return tick != nil && tick.Symbol == "time.Tick" ||
			strings.HasSuffix(place.Path, ".C") && strings.HasSuffix(channel.Type().String(), "chan time.Time")
	}
	return buildir.InLoop(block) && slices.ContainsFunc(block.SCC.Blocks, func(b *ir.BasicBlock) bool {
		return slices.ContainsFunc(b.Instrs, func(instruction ir.Instruction) bool {
			switch wait := instruction.(type) {
			case *ir.Recv:
				return isTicker(wait.Chan)
			case *ir.Select:
				return slices.ContainsFunc(wait.States, func(s *ir.SelectState) bool { return isTicker(s.Chan) })
			}
			return false
		})
	})
}

// endsInTrouble reports whether an earlier call has failed, not just with an expected NotFound or
// the like, in a function that has no error to show for it.
func (t *tracer) endsInTrouble(call *callgraph.Site) bool {
	if fn := call.Parent(); model.ErrorResult(fn.Signature) >= 0 || t.layoutOf(fn).smooth[call.Block().Index] {
		return false
	}
	for g := range guards(call.Block()) {
		if t.expectation(g) != nil {
			return false
		}
	}
	return true
}

// isTemporary reports whether a deferred cleanup may be that of an object which the function makes, or is lent.
func (t *tracer) isTemporary(call *callgraph.Site) bool {
	fn := buildir.Outermost(call.Parent())
	return t.summaries[fn].Does&creates != 0 || !model.IsReconcileMethod(fn.Name(), fn.Signature)
}

// isJustCreated reports whether the function, or one around it, has created what the call is given.
func (t *tracer) isJustCreated(call *callgraph.Site) bool {
	for fn := call.Parent(); fn != nil; fn = fn.Parent() {
		at := t.Within(fn, call.CallInstruction)
		if at == nil {
			continue
		}
		if slices.ContainsFunc(t.layoutOf(fn).writers, func(create *callgraph.Site) bool {
			return t.does(create)&(creates|deletes) == creates && buildir.Precedes(create.CallInstruction, at) && !t.wasThere(create, at) && t.makes(create, call)
		}) {
			return true
		}
	}
	return false
}

// wasThere reports whether an instruction runs because the create met AlreadyExists or the like.
func (t *tracer) wasThere(create *callgraph.Site, at ir.Instruction) bool {
	for g := range guards(at.Block()) {
		if test := t.expectation(g); test != nil && test.Args[0] == create.Err() {
			return true
		}
	}
	return false
}

// makes reports whether the create's object, or its name, is among the other call's arguments.
func (t *tracer) makes(create, call *callgraph.Site) bool {
	made := t.created(create)
	if result := create.Result(0); result != nil && model.IsObject(result.Type()) {
		made = append(made, result)
	}
	if given := objects(call); len(given) > 0 && call.Verb != model.Evict {
		return t.shareObject(made, given)
	}
	name := nameArgument(call)
	return name != nil && slices.ContainsFunc(made, func(object ir.Value) bool {
		return t.namedObject(name).Root == t.PlaceOf(object).Root || t.isNamed(object, name)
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
func (t *tracer) namedObject(name ir.Value) buildir.Place {
	if getter := t.At(t.Source(name)); getter != nil && getter.Name() == "GetName" && len(getter.Args) == 1 {
		place := t.PlaceOf(getter.Args[0])
		place.Path += ".Name"
		return place
	}
	return t.PlaceOf(name)
}

// isNamed reports whether an object's literal gives it the name.
func (t *tracer) isNamed(object, name ir.Value) bool {
	var holds func(ir.Value) bool
	holds = func(v ir.Value) bool {
		literal, ok := v.(*ir.CompositeValue)
		if !ok {
			return false
		}
		for i, field := range literal.Values {
			declared := buildir.FieldOf(literal.Type(), i)
			if declared != nil && (declared.Embedded() && holds(field) ||
				declared.Name() == "Name" && (same(field, name) || t.PlaceOf(field) == t.PlaceOf(name))) {
				return true
			}
		}
		return false
	}
	return slices.ContainsFunc(t.Stores(t.PlaceOf(object).Root), func(store *ir.Store) bool { return holds(store.Val) })
}
