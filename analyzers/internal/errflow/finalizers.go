package errflow

import (
	"go/constant"
	"slices"
	"strings"

	"honnef.co/go/tools/go/ir"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/buildir"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/callgraph"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
)

// removal returns the object that an instruction takes a finalizer off, if it does so itself.
func (t *tracer) removal(instruction ir.Instruction) (buildir.Place, bool) {
	if store, ok := instruction.(*ir.Store); ok {
		if field, ok := store.Addr.(*ir.FieldAddr); ok && model.IsFinalizers(buildir.FieldOf(field.X.Type(), field.Field)) {
			return t.PlaceOf(field.X), t.shrinks(store.Val)
		}
	}
	call := t.At(instruction)
	switch {
	case call == nil || call.CallInstruction != instruction || len(call.Args) < 2:
	case model.SetsFinalizers(call.Symbol):
		return t.PlaceOf(call.Args[0]), t.shrinks(call.Args[1])
	case model.RemovesFinalizer(call.Symbol) && t.callee(call) == nil && call.Verb == model.None && !takesContext(call):
		return t.PlaceOf(call.Args[0]), true
	case call.Verb == model.Update && slices.ContainsFunc(call.Args, t.isRemovingPatch):
		return t.PlaceOf(append(objects(call), call.Value())[0]), call.Value() != nil
	}
	return buildir.Place{}, false
}

// shrinks reports whether a new list of finalizers is empty or has been filtered.
func (t *tracer) shrinks(list ir.Value) bool {
	switch list := t.Source(list).(type) {
	case *ir.Const, *ir.Phi, *ir.MakeSlice:
		return true
	case *ir.Slice:
		return len(buildir.Elements(list)) == 0
	case *ir.Extract:
		return t.shrinks(list.Tuple)
	case *ir.Call:
		if builtin, ok := list.Call.Value.(*ir.Builtin); ok && builtin.Name() == "append" {
			head, ok := list.Call.Args[0].(*ir.Slice)
			return ok && head.High != nil && len(buildir.Elements(list.Call.Args[1])) == 0
		}
		return t.filters(t.At(list))
	}
	return false
}

// filters reports whether a call makes a shorter list, or lists a set that something was taken from.
func (t *tracer) filters(call *callgraph.Site) bool {
	if model.Says(call.Name(), "remove", "delete", "filter", "without", "drop", "difference", "exclude", "reject", "strip") {
		return true
	}
	if t.callee(call) != nil && slices.ContainsFunc(call.Args, t.isFinalizerList) {
		return !model.Says(call.Name(), "add", "append", "insert", "ensure", "merge", "union", "with", "copy", "clone", "sort", "unique", "set")
	}
	if !call.Symbol.Under("k8s.io/apimachinery/pkg/util/sets") || len(call.Args) != 1 {
		return false
	}
	set := t.At(t.Source(call.Args[0]))
	return set != nil && (t.filters(set) || slices.ContainsFunc(*set.Value().Referrers(), func(use ir.Instruction) bool {
		return t.At(use) != nil && t.At(use).Name() == "Delete"
	}))
}

func (t *tracer) isFinalizerList(v ir.Value) bool {
	getter := t.At(t.Source(v))
	return getter != nil && model.GetsFinalizers(getter.Symbol) || strings.HasSuffix(t.PlaceOf(v).Path, ".Finalizers")
}

func (t *tracer) isRemovingPatch(v ir.Value) bool {
	v = t.Source(v)
	if call := t.At(v); call != nil && call.Name() == "RawPatch" {
		return slices.ContainsFunc(call.Args, t.isRemovingPatch)
	}
	text, ok := v.(*ir.Const)
	return ok && text.Value != nil && text.Value.Kind() == constant.String &&
		model.PatchRemovesFinalizer(constant.StringVal(text.Value))
}

func takesContext(call *callgraph.Site) bool {
	return slices.ContainsFunc(call.Args, func(arg ir.Value) bool { return model.TypeSymbol(arg.Type()) == model.Context })
}

// findWrites follows each removal forward to the first calls that store its object.
func (t *tracer) findWrites() {
	search := writeSearch{t, map[searched]bool{}}
	for _, fn := range t.Funcs {
		for instruction := range buildir.Instructions(fn) {
			place, ok := t.removals[instruction]
			switch call := t.At(instruction); {
			case ok && call != nil && call.Verb == model.Update:
				t.writes[call] = place
			case ok:
				search.after(instruction, place)
			case call != nil && call.Body() == nil && t.callee(call) != nil:
				search.edited(call, t.callee(call).Edits)
			}
		}
	}
}

type writeSearch struct {
	*tracer
	seen map[searched]bool
}

type searched struct {
	from   ir.Instruction
	object buildir.Place
	inward bool // the removal was made by a caller
}

func (s writeSearch) edited(call *callgraph.Site, edits params) {
	for _, object := range edits.of(call) {
		s.after(call.CallInstruction, s.PlaceOf(object))
	}
}

func (s writeSearch) after(removal ir.Instruction, object buildir.Place) {
	block := removal.Block()
	s.scan(block.Instrs[slices.Index(block.Instrs, removal)+1:], object, false)
}

func (s writeSearch) scan(rest []ir.Instruction, object buildir.Place, inward bool) {
	if s.seen[searched{rest[0], object, inward}] {
		return
	}
	s.seen[searched{rest[0], object, inward}] = true
	block := rest[0].Block()
	next := block.Succs
	for _, instruction := range rest {
		switch instruction := instruction.(type) {
		case *ir.Call:
			if s.stores(s.At(instruction), object) {
				return
			}
		case *ir.RunDefers:
			if slices.ContainsFunc(s.layoutOf(block.Parent()).deferred, func(call *callgraph.Site) bool { return s.stores(call, object) }) {
				return
			}
		case *ir.If:
			if test, ok := instruction.Cond.(*ir.Call); ok && s.removals[test] == object {
				next = next[:1]
			}
		case *ir.Return:
			if !inward {
				s.leave(block.Parent(), object)
			}
		}
	}
	for _, successor := range next {
		s.scan(successor.Instrs, object, inward)
	}
}

// leave goes on in the callers of a function that returns with the removal not yet stored.
func (s writeSearch) leave(fn *ir.Function, object buildir.Place) {
	if object.Root.Parent() != fn {
		for _, use := range s.Uses(fn) {
			if use.Verb == model.Create { // the literal mutates the object for CreateOrUpdate
				s.writes[use] = object
			} else if fn.Parent() != nil && !use.Deferred() {
				s.after(use.CallInstruction, object)
			}
		}
	}
	if object.Root.Parent() != fn || object.Path != "" || object.Param() < 0 {
		return
	}
	s.summaries[fn].Edits |= only(object.Param())
	for _, use := range s.Uses(fn) {
		if use.Calls(fn) {
			s.edited(use, only(object.Param()))
		}
	}
}

// stores notes the call if it stores the object. Where it reports no error, the write is looked for inside.
func (s writeSearch) stores(call *callgraph.Site, object buildir.Place) bool {
	entered := false
	for _, literal := range slices.Concat(call.Bodies, call.Passed) {
		if literal.Parent() != nil && s.summaries[literal].Does&updates != 0 {
			entered = true
			s.scan(literal.Blocks[0].Instrs, object, true)
		}
	}
	updated := s.updated(call)
	at := slices.IndexFunc(updated, func(v ir.Value) bool { return s.PlaceOf(v) == object })
	switch patchesByName := call.Verb == model.Update && len(updated) == 0; {
	case at < 0 && !patchesByName:
		return entered
	case s.canFail(call):
		s.writes[call] = object
	case call.Body() != nil && at >= 0:
		param := call.Body().Params[slices.Index(call.Args, updated[at])]
		s.scan(call.Body().Blocks[0].Instrs, buildir.Place{Root: param}, true)
	}
	return true
}

func (t *tracer) canFail(call *callgraph.Site) bool {
	return model.ErrorResult(call.Common().Signature()) >= 0 && t.ends(call) != neverFails
}
