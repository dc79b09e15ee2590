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

// traits is a set of things that a function may do, itself or through its callees.
type traits uint8

const (
	reads traits = 1 << iota
	creates
	updates
	deletes
	removes // the finalizer of a single object, which is how it lets a parent go
	polls
	keeps // changes something that outlives the call, other than through a client
)

var verbTraits = map[model.Effect]traits{
	model.Get: reads, model.List: reads, model.Create: creates, model.Update: updates, model.UpdateStatus: keeps,
	model.Delete: deletes, model.DeleteMany: deletes, model.Evict: deletes,
}

// summarize gives each function the traits of its own instructions, and hands them up to its callers.
func (t *tracer) summarize() {
	for _, fn := range t.Funcs {
		t.summaries[fn] = &summary{}
	}
	for _, fn := range t.Funcs {
		for instruction := range buildir.Instructions(fn) {
			if place, ok := t.removal(instruction); ok {
				t.removals[instruction] = place
				if !place.IsElement() {
					t.summaries[fn].Does |= removes
				}
			} else if t.outlives(instruction) {
				t.summaries[fn].Does |= keeps
			}
		}
	}
	for call := range t.all {
		t.absorb(call)
	}
}

// absorb adds what a call does to the function that makes it.
func (t *tracer) absorb(call *callgraph.Site) {
	fn, outer := call.Parent(), buildir.Outermost(call.Parent())
	does := t.summaries[fn].Does | t.runs(call)
	if does != t.summaries[fn].Does {
		t.summaries[fn].Does = does
		t.absorbUses(fn)
	}
	s := t.summaries[outer]
	created, updated := s.Creates|t.paramsAmong(outer, t.created(call)), s.Updates|t.paramsAmong(outer, t.updated(call))
	if created != s.Creates || updated != s.Updates {
		s.Creates, s.Updates = created, updated
		t.absorbUses(outer)
	}
}

func (t *tracer) absorbUses(fn *ir.Function) {
	for _, use := range t.Uses(fn) {
		t.absorb(use)
	}
}

func (t *tracer) paramsAmong(fn *ir.Function, objects []ir.Value) params {
	var found params
	for _, object := range objects {
		if place := t.PlaceOf(object); place.Root.Parent() == fn && !place.IsElement() {
			found |= only(place.Param())
		}
	}
	return found
}

// runs returns the traits of a call and of the functions that it is handed.
func (t *tracer) runs(call *callgraph.Site) traits {
	does := t.does(call)
	for _, passed := range call.Passed {
		if awaits(call, passed) {
			does |= t.summaries[passed].Does
		}
	}
	if does&removes != 0 && call.Detached() {
		return does &^ removes
	}
	return does
}

// awaits reports whether fn has run when one of its uses returns, as a handler that is only registered has not.
func awaits(use *callgraph.Site, fn *ir.Function) bool {
	return !use.Detached() && (use.Calls(fn) || repeats(use) || fn.Parent() != nil && !slices.ContainsFunc(use.Args, callgraph.IsQueue))
}

// does returns the traits of one call.
func (t *tracer) does(call *callgraph.Site) traits {
	does := verbTraits[call.Verb]
	switch s := t.callee(call); {
	case s != nil && s.Does == keeps && observes(call):
		return 0
	case s != nil && s.Does&removes != 0 && slices.ContainsFunc(call.Args, t.isElement):
		return does | s.Does&^removes
	case s != nil:
		return does | s.Does
	case does != 0, observes(call), isChore(call):
		return does
	case model.Of(call.Symbol).Has(model.CallAgain):
		return polls
	case isLister(call):
		return reads
	case !isConsumed(call), isOpaque(call):
		return keeps
	}
	return 0
}

func (t *tracer) isElement(v ir.Value) bool {
	return t.PlaceOf(v).IsElement() && model.IsObject(v.Type())
}

func (t *tracer) created(call *callgraph.Site) []ir.Value {
	if s := t.callee(call); s != nil {
		return s.Creates.of(call)
	}
	return objectsIf(call.Verb == model.Create, call)
}

func (t *tracer) updated(call *callgraph.Site) []ir.Value {
	if s := t.callee(call); s != nil && call.Verb != model.Update {
		return s.Updates.of(call)
	}
	return objectsIf(call.Verb == model.Update, call)
}

func objectsIf(wanted bool, call *callgraph.Site) []ir.Value {
	if !wanted {
		return nil
	}
	return objects(call)
}

// objects returns the API objects among a call's arguments.
func objects(call *callgraph.Site) []ir.Value {
	return slices.DeleteFunc(slices.Clone(call.Args), func(arg ir.Value) bool { return !model.IsObject(arg.Type()) })
}

// outlives reports whether an instruction other than a call changes what other code can see.
func (t *tracer) outlives(instruction ir.Instruction) bool {
	switch instruction := instruction.(type) {
	case *ir.Store:
		return t.cellOf(instruction.Addr) == nil
	case *ir.MapUpdate:
		return t.cellOf(instruction.Map) == nil
	case *ir.Select:
		return slices.ContainsFunc(instruction.States, func(s *ir.SelectState) bool { return s.Send != nil })
	case *ir.Send, *ir.Go, *ir.Panic, *ir.Unreachable:
		return true
	}
	return false
}

// observes reports whether a call only logs, records an event, or counts.
func observes(call *callgraph.Site) bool {
	if call.Callee == nil {
		return false
	}
	if model.Of(call.Symbol).Has(model.Logs, model.Records) || call.Common().Signature().Results().Len() == 0 && model.SaysCount(call.Symbol) {
		return true
	}
	return call.Common().IsInvoke() && (model.Says(call.Symbol.Owner().Name(), "logger", "log", "metrics") ||
		call.Common().Signature().Results().Len() == 0 && model.SaysLog(call.Name()))
}

func isChore(call *callgraph.Site) bool {
	if builtin, ok := call.Common().Value.(*ir.Builtin); ok {
		return builtin.Name() != "close" && builtin.Name() != "delete"
	}
	return model.IsChore(call.Symbol) || model.TypeSymbol(call.Common().Value.Type()) == "context.CancelFunc"
}

func isLister(call *callgraph.Site) bool {
	return (call.Name() == "Get" || call.Name() == "List") && strings.HasSuffix(call.Symbol.Owner().Name(), "Lister")
}

// isConsumed reports whether a call is made for its result, and so presumably not for an effect.
func isConsumed(call *callgraph.Site) bool {
	return call.Value() != nil && slices.ContainsFunc(*call.Value().Referrers(), func(use ir.Instruction) bool {
		_, blank := use.(*ir.BlankStore)
		return !blank
	})
}

// isOpaque reports whether a call hands an error to a method or function value that we cannot see into.
func isOpaque(call *callgraph.Site) bool {
	if fn, ok := call.Callee.(*types.Func); ok && fn.Signature().Recv() == nil {
		return false
	}
	args := call.Args
	if call.Callee != nil && len(args) > 0 {
		args = args[1:]
	}
	return slices.ContainsFunc(args, func(arg ir.Value) bool { return model.IsError(buildir.Bare(arg).Type()) })
}
