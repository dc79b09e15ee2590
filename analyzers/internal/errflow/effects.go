package errflow

import (
	"go/types"
	"slices"

	"honnef.co/go/tools/go/ir"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/buildir"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/callgraph"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
)

// EffectsOf returns what an instruction may do, itself or through the functions that it runs.
func (s *Summaries) EffectsOf(instruction ir.Instruction) model.Effects {
	if call, ok := instruction.(ir.CallInstruction); ok {
		return s.Runs(s.At(call)).With(s.ownEffects(instruction))
	}
	return s.ownEffects(instruction)
}

// EffectsIn returns what a function of the package may do.
func (s *Summaries) EffectsIn(fn *ir.Function) model.Effects { return s.local[fn].Does }

// ownEffects returns what an instruction does that other code can see, apart from what it calls.
func (s *Summaries) ownEffects(instruction ir.Instruction) model.Effects {
	switch instruction := instruction.(type) {
	case *ir.Store:
		return s.storeEffects(instruction.Addr)
	case *ir.MapUpdate:
		return s.storeEffects(instruction.Map)
	case *ir.Select:
		if slices.ContainsFunc(instruction.States, func(s *ir.SelectState) bool { return s.Send != nil }) {
			return model.SetOf(model.Mutates, model.Releases)
		}
		return model.SetOf(model.Releases)
	case *ir.Recv: // it may free a slot
		return model.SetOf(model.Releases)
	case *ir.Send:
		return model.SetOf(model.Mutates, model.Releases)
	case *ir.Go, *ir.Panic, *ir.Unreachable:
		return model.SetOf(model.Mutates)
	}
	return model.Effects{}
}

func (s *Summaries) storeEffects(address ir.Value) model.Effects {
	switch {
	case s.cellOf(address) != nil:
		return model.Effects{}
	case s.isInStatus(address):
		return model.SetOf(model.SetsStatus)
	}
	return model.SetOf(model.Mutates)
}

func (s *Summaries) isInStatus(v ir.Value) bool { return model.InStatus(s.PlaceOf(v).Path) }

// Runs returns the effects of a call, and of the functions that it is handed and waits for.
func (s *Summaries) Runs(call *callgraph.Site) model.Effects {
	does := s.Does(call)
	for _, passed := range call.Passed {
		if s.Awaits(call, passed) {
			does = does.With(s.local[passed].Does)
		}
	}
	return does
}

// Does returns the effects of the function that a call calls.
func (s *Summaries) Does(call *callgraph.Site) model.Effects {
	does := model.Of(call.Symbol)
	if call.Verb != model.None {
		does = does.With(model.SetOf(call.Verb))
	}
	switch callee := s.callee(call); {
	case callee != nil:
		does = does.With(callee.Does)
	case !does.Meets(model.Described):
		does = does.With(s.presumed(call))
	}
	if does.Has(model.Mutates) && len(call.Args) > 0 && s.isInStatus(call.Args[0]) && isPointer(call.Args[0].Type()) {
		return does.Without(model.Mutates).With(model.SetOf(model.SetsStatus)) // obj.Status.MarkFailed(err)
	}
	return does
}

// presumed returns the effects of a call that neither a row nor a summary describes, from its type and its use.
func (s *Summaries) presumed(call *callgraph.Site) model.Effects {
	if builtin, ok := call.Common().Value.(*ir.Builtin); ok {
		switch builtin.Name() {
		case "close":
			return model.SetOf(model.Mutates, model.Releases)
		case "delete", "clear":
			return model.SetOf(model.Mutates)
		}
		return model.Effects{}
	}
	does := s.anyBody[call] // other packages may implement the interface too
	signature := call.Common().Signature()
	switch verb := model.ListerVerb(call.Callee); {
	case verb != model.None:
		return model.SetOf(verb)
	case model.TypeSymbol(call.Common().Value.Type()) == "context.CancelFunc":
		return model.SetOf(model.Releases)
	case signature.Results().Len() == 0 && onlyObserves(does), model.IsLogSignature(signature) && !does.Meets(model.Changing):
		return model.SetOf(model.Logs)
	}
	if model.ErrorResult(signature) >= 0 && !model.IsLocalRemoval(call.Symbol) && (!IsFunction(call) || TakesContext(call) || call.Symbol.Under("os")) {
		does = does.With(model.SetOf(model.CallsOut))
	}
	if !IsUsed(call) || !IsFunction(call) && IsGivenError(call) { // a method or function value may keep it
		does = does.With(model.SetOf(model.Mutates))
	}
	if len(call.Bodies) == 0 && !TakesContext(call) && !model.OnlyComputes(call.Symbol) && (!IsUsed(call) || model.ErrorResult(signature) >= 0) {
		does = does.With(model.SetOf(model.IgnoresContext))
	}
	return does
}

// onlyObserves reports whether code logs, records an event or counts, and changes nothing.
func onlyObserves(does model.Effects) bool {
	return does.Has(model.Logs, model.Records) && !does.Meets(model.Changing) && !does.Has(model.Get, model.List, model.BeginsExit, model.Exit, model.Abort)
}

// IsUsed reports whether a call is made for its result, and so presumably not for an effect.
func IsUsed(call *callgraph.Site) bool {
	return call.Value() != nil && slices.ContainsFunc(*call.Value().Referrers(), func(use ir.Instruction) bool {
		_, blank := use.(*ir.BlankStore)
		return !blank
	})
}

// TakesContext reports whether a context is among a call's arguments.
func TakesContext(call *callgraph.Site) bool {
	return slices.ContainsFunc(call.Args, func(arg ir.Value) bool { return model.TypeSymbol(arg.Type()) == model.Context })
}

// IsFunction tells the call of a declared function from that of a method or a function value.
func IsFunction(call *callgraph.Site) bool {
	fn, ok := call.Callee.(*types.Func)
	return ok && fn.Signature().Recv() == nil
}

// IsGivenError reports whether an error is among a call's arguments, its receiver aside.
func IsGivenError(call *callgraph.Site) bool {
	args := call.Args
	if call.Callee != nil && !IsFunction(call) && len(args) > 0 {
		args = args[1:]
	}
	return slices.ContainsFunc(args, func(arg ir.Value) bool { return model.IsError(buildir.Bare(arg).Type()) })
}

func isPointer(t types.Type) bool {
	_, ok := t.Underlying().(*types.Pointer)
	return ok
}
