package harmless

import (
	"go/types"
	"slices"

	"honnef.co/go/tools/go/ir"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/buildir"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/callgraph"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/errflow"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/finalizer"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
)

// defeatsRetry reports whether an instruction of this pass may send the next one another way:
//
//	delete(obj.Annotations, request); c.Update(ctx, obj)
//	if r.seen[key] { return nil }; r.seen[key] = true
//	name := r.pending.Take()
func (f *frame) defeatsRetry(change ir.Instruction, later bool) bool {
	does, call := f.lasting(change), f.CallAt(change)
	switch {
	case f.Removes(change), f.IsWrite(change), isFinalizerEdit(does), f.Adds(change), call != nil && does.Has(model.Update) && f.StoresAdd(call):
		return false
	case !later && !f.IsErrorFree(f.call.Block()) && call != nil && call.Verb != model.None && isRequest(does) && call.Parent() == f.call.Parent() &&
		!f.Reaches(call, errflow.Success, f.call.CallInstruction): // it has failed, and changed nothing
		return false
	case f.consumes(change) && f.dependsOn(func(v ir.Value) bool { return isResultOf(v, change) }):
		return true
	case does.Meets(model.Deleting) && !does.Meets(model.Writing):
		return f.losesItsLead(call, later)
	case later && call != nil && does.Has(model.CallsOut) && errflow.TakesContext(call) && !buildir.InLoop(call.Block()):
		return true
	case !does.Meets(model.Changing), does.Has(model.Releases) && !isRequest(does):
		return false
	case later && does.Meets(model.Writing):
		return true
	case (f.guarded|f.guardsOver(change))&f.bearsOn(change) != 0:
		return true
	case call != nil && model.Of(call.Symbol).Verb() == model.None && call.Verb == model.Create: // the retry meets AlreadyExists
		return buildir.Precedes(change, f.call.CallInstruction) && !f.ignoresAlreadyExists(call)
	case f.deleting, call != nil && call.Deferred():
		return false
	case does.Has(model.Update, model.UpdateStatus) && !does.Has(model.Create), f.changesObject(change):
		return true
	}
	place := f.operand(change)
	return place.Path != "" && f.dependsOn(func(v ir.Value) bool { return f.PlaceOf(v) == place })
}

func (f *frame) ignoresAlreadyExists(call *callgraph.Site) bool {
	return call.Err() == nil || slices.ContainsFunc(*call.Err().Referrers(), func(use ir.Instruction) bool {
		test := f.CallAt(use)
		return test != nil && test.Symbol == model.Client+".IgnoreAlreadyExists" && buildir.Precedes(use, f.call.CallInstruction)
	})
}

// consumes reports whether an instruction may give another answer the next time, because it ran.
func (f *frame) consumes(instruction ir.Instruction) bool {
	isData := func(channel ir.Value) bool {
		t, ok := channel.Type().Underlying().(*types.Chan)
		return ok && !model.IsTimeChannel(t) && !types.Identical(t.Elem(), types.NewStruct(nil, nil))
	}
	switch instruction := instruction.(type) {
	case *ir.Recv:
		return isData(instruction.Chan)
	case *ir.Select:
		return slices.ContainsFunc(instruction.States, func(s *ir.SelectState) bool { return s.Send == nil && isData(s.Chan) })
	case *ir.Call:
		call, does := f.At(instruction), f.lasting(instruction)
		if result := call.Result(0); result != nil && model.IsObject(result.Type()) && (f.IsMadeUp(result) || call.Verb == model.Create) {
			return false
		}
		ownInterface := call.Common().IsInvoke() && call.Callee.Pkg() == f.pass.Pkg && !does.Meets(model.Reading) && !model.IsObject(call.Args[0].Type())
		return does.Has(model.Mutates) || does.Meets(model.Writing) || ownInterface
	}
	return false
}

func isResultOf(v ir.Value, instruction ir.Instruction) bool {
	_, several := v.Type().(*types.Tuple)
	if several || model.IsError(v.Type()) {
		return false
	}
	if extract, ok := v.(*ir.Extract); ok {
		v = extract.Tuple
	}
	made, _ := v.(ir.Instruction)
	return made == instruction
}

// losesItsLead reports whether another delete takes away the object through which the pass got to the call:
//
//	for _, pod := range pods.Items { c.Delete(ctx, &pod); c.Delete(ctx, claimOf(pod)) }
func (f *frame) losesItsLead(other *callgraph.Site, later bool) bool {
	switch objects := finalizer.Objects(other); {
	case !f.DeletesWhatWasRead(other):
		return false
	case buildir.InLoop(other.Block()):
		return other.Block().SCC == f.call.Block().SCC && !errflow.Excludes(other.CallInstruction, f.call.CallInstruction)
	case later:
		return len(objects) == 0 || f.PlaceOf(objects[0]).Root.Pos() < f.call.Pos()
	}
	return buildir.Precedes(other.CallInstruction, f.call.CallInstruction)
}

// dependsOn reports whether the call's arguments, or the conditions under which it is made, depend on a value that matches.
func (f *frame) dependsOn(matches func(ir.Value) bool) bool {
	inputs := slices.Clone(f.call.Args)
	for _, g := range f.guards() {
		for _, operand := range g.Control.Operands(nil) {
			inputs = append(inputs, *operand)
		}
	}
	return slices.ContainsFunc(inputs, func(input ir.Value) bool { return f.DependsOn(input, matches) })
}
