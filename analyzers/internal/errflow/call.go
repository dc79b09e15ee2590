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

func (p *path) call(call *callgraph.Site) {
	if p.readsFailure(call) {
		p.escape(call.CallInstruction)
	}
	given, tainted := Success, p.anyTainted(call)
	for _, arg := range call.Args {
		if holdsErrors(arg.Type()) {
			given = given.with(p.eval(arg))
		}
	}
	role, library := p.roleOf(call), model.Of(call.Symbol)
	switch builtin, _ := call.Common().Value.(*ir.Builtin); {
	case call.Value() != nil && builtin != nil && (builtin.Name() == "len" || builtin.Name() == "append"):
		p.bind(call.Value(), p.eval(call.Args[0]).with(p.eval(call.Args[len(call.Args)-1])))
	case role == model.PanicsOnError:
		if given.tainted && given.level != zero {
			p.escape(call.CallInstruction)
		}
	case call.Value() != nil && role == model.AppendsInto:
		if given.level != zero {
			p.store(call.CallInstruction, call.Args[0], given.with(p.eval(call.Args[0])))
		}
		p.bind(call.Value(), Value{level: given.level, tainted: tainted})
	case call.Value() != nil && role != model.None:
		result := p.transform(call, role, given)
		result.tainted = tainted && (role != model.DropsNotFound || !given.notFound)
		p.bind(call.Value(), result)
	case library.Has(model.CallAsync, model.AwaitGroup) && p.eval(call.Args[0]).tainted && call.Value() != nil:
		if library.Has(model.AwaitGroup) { // the group holds a member's error
			p.bind(call.Value(), p.eval(call.Args[0]))
			p.outcome.Via = call
		}
	default:
		if tainted || p.diverged() {
			p.affect(call, tainted)
		}
		p.bindResults(call, given, tainted)
	}
}

// transform applies a library function that makes, wraps or tests errors.
func (p *path) transform(call *callgraph.Site, role model.Effect, given Value) Value {
	switch role {
	case model.TestsNotFound, model.TestsOtherKind:
		if given.level != zero && !given.tainted && !given.notFound {
			return Value{}
		}
		return Value{level: levelOf(given.notFound && role == model.TestsNotFound)}
	case model.DropsNotFound:
		if given.notFound {
			return Success
		}
	case model.Aggregates:
		given.notFound = false
	case model.Formats:
		return Value{level: nonzero, notFound: wrapsArgument(call) && p.eval(call.Args[len(call.Args)-1]).notFound}
	}
	return given
}

func wrapsArgument(call *callgraph.Site) bool {
	_, known := call.Args[0].(*ir.Const)
	format, _ := buildir.ConstString(call.Args[0])
	return !known || strings.Contains(format, "%w")
}

// affect notes what a call does with the failure, where it is told of it or runs only because of it.
func (p *path) affect(call *callgraph.Site, tainted bool) {
	does := p.Does(call)
	switch {
	case p.mark(call.CallInstruction)&Proceeds != 0 && !tainted:
	case call.Verb == model.UpdateStatus:
		p.inStatus = p.inStatus || tainted
	case does.Has(model.Mutates) && !tainted && notesOnObject(call, does):
		p.inStatus = true
	case does.Has(model.Mutates, model.BeginsExit, model.Exit, model.Abort), tainted && does.Has(model.PanicsOnError):
		p.escape(call.CallInstruction)
	case does.Has(model.SetsStatus, model.UpdateStatus):
		p.inStatus = true
	case onlyObserves(does), p.Sees(call) && !does.Meets(model.Changing) && !IsUsed(call):
		p.logged = true
	case tainted && does.Meets(model.Writing), tainted && !p.Sees(call) && p.isHandedOn(call):
		p.escape(call.CallInstruction)
	}
}

// notesOnObject reports whether a call presumably changes nothing but the API object that it is given first:
//
//	conditions.MarkFalse(obj, ready, reason)
func notesOnObject(call *callgraph.Site, does model.Effects) bool {
	return len(call.Args) > 0 && model.IsObject(call.Args[0].Type()) && !TakesContext(call) && !IsUsed(call) &&
		!does.Without(model.Mutates, model.SetsStatus).Meets(model.Changing) && !does.Has(model.BeginsExit, model.Exit, model.Abort)
}

// isHandedOn reports whether the failure is an argument, and not the receiver, of a method or function value.
func (p *path) isHandedOn(call *callgraph.Site) bool {
	if _, builtin := call.Common().Value.(*ir.Builtin); call.Callee == nil {
		return !builtin && !p.Does(call).Has(model.Releases)
	}
	fn, ok := call.Callee.(*types.Func)
	return ok && fn.Signature().Recv() != nil && slices.ContainsFunc(call.Args[1:], func(arg ir.Value) bool { return p.eval(arg).tainted })
}

func (p *path) bindResults(call *callgraph.Site, given Value, tainted bool) {
	for i := range call.Common().Signature().Results().Len() {
		result := call.Result(i)
		switch {
		case result == nil:
		case model.IsError(result.Type()):
			p.bind(result, p.errorOf(call, given, tainted))
		case tainted || given.level != zero:
			p.bind(result, Value{tainted: tainted})
		case withoutErrors(result) == zero:
			p.bind(result, Success)
		default:
			delete(p.env, result)
		}
	}
}

// errorOf returns the error of a later call, which succeeds unless the failure may bear on it.
func (p *path) errorOf(call *callgraph.Site, given Value, tainted bool) Value {
	usual := Value{level: p.usual(call, call.Err().Type())}
	switch mark := p.mark(call.CallInstruction); {
	case p.ends(call) == neverFails:
		return Success
	case usual.level == nonzero:
		return Value{level: nonzero, tainted: tainted, notFound: given.notFound}
	case tainted && call.Verb == model.None, given.level != zero:
		return Value{tainted: tainted, notFound: given.notFound}
	case p.diverged() && (mark&Recovers != 0 || call.Verb == model.None && mark&Proceeds == 0):
		return unsure
	}
	return usual
}
