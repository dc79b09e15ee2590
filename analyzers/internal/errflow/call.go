package errflow

import (
	"go/constant"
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
		p.outcome.endings |= escapes
	}
	given, due := success, p.anyDue(call)
	for _, arg := range call.Args {
		if holdsErrors(arg.Type()) {
			given = given.with(p.eval(arg))
		}
	}
	role := p.roleOf(call)
	switch builtin, _ := call.Common().Value.(*ir.Builtin); {
	case call.Value() != nil && builtin != nil && (builtin.Name() == "len" || builtin.Name() == "append"):
		p.bind(call.Value(), p.eval(call.Args[0]).with(p.eval(call.Args[len(call.Args)-1])))
	case call.Value() != nil && role != model.None:
		result := p.transform(call, role, given)
		result.due = due && (role != model.DropsNotFound || !given.notFound)
		p.bind(call.Value(), result)
	default:
		p.affect(call, due)
		p.noteRelease(call)
		p.bindResults(call, given, due)
	}
}

// transform applies a library function that makes, wraps or tests errors.
func (p *path) transform(call *callgraph.Site, role model.Effect, given value) value {
	switch role {
	case model.TestsNotFound, model.TestsOtherKind:
		if given.level != zero && !given.due && !given.notFound {
			return value{}
		}
		return value{level: levelOf(given.notFound && role == model.TestsNotFound)}
	case model.DropsNotFound:
		if given.notFound {
			return success
		}
	case model.Aggregates:
		given.notFound = false
	case model.Formats:
		return value{level: set, notFound: wrapsArgument(call) && p.eval(call.Args[len(call.Args)-1]).notFound}
	}
	return given
}

func wrapsArgument(call *callgraph.Site) bool {
	format, ok := call.Args[0].(*ir.Const)
	return !ok || strings.Contains(constant.StringVal(format.Value), "%w")
}

// affect notes what a call does with the failure, where it is told of it or runs only because of it.
func (p *path) affect(call *callgraph.Site, due bool) {
	if !due && !p.parted() {
		return
	}
	does, known := p.does(call), p.callee(call) != nil
	switch {
	case observes(call), known && does == 0 && !isConsumed(call):
		p.logged = true
	case does&removes != 0 && !due:
	case call.Verb == model.UpdateStatus:
		p.noted = p.noted || due
	case does&keeps != 0 && writesStatus(call):
		p.noted = true
	case does&keeps != 0, due && does&(creates|updates) != 0, due && !known && p.isHandedOn(call):
		p.outcome.endings |= escapes
	}
}

func writesStatus(call *callgraph.Site) bool {
	return model.Says(call.Name(), "status", "condition", "conditions") || strings.HasSuffix(string(call.Symbol.Owner()), "/conditions")
}

// isHandedOn reports whether the failure is an argument, and not the receiver, of an unseen method or function value.
func (p *path) isHandedOn(call *callgraph.Site) bool {
	if call.Callee == nil {
		return !isChore(call)
	}
	fn, ok := call.Callee.(*types.Func)
	return ok && fn.Signature().Recv() != nil && slices.ContainsFunc(call.Args[1:], func(arg ir.Value) bool { return p.eval(arg).due })
}

// noteRelease notes a call that stores a finalizer's removal, or a helper that removes one.
func (p *path) noteRelease(call *callgraph.Site) {
	if object, ok := p.writes[call]; ok && !object.IsElement() {
		p.release(call.CallInstruction)
		p.stored = true
		return
	}
	if does := p.runs(call); does&removes != 0 && !call.Deferred() {
		p.release(call.CallInstruction)
		p.stored = p.stored || does&(updates|creates|deletes) == updates
	}
}

func (p *path) bindResults(call *callgraph.Site, given value, due bool) {
	for i := range call.Common().Signature().Results().Len() {
		result := call.Result(i)
		switch {
		case result == nil:
		case model.IsError(result.Type()):
			p.bind(result, p.errorOf(call, given, due))
		case due || given.level != zero:
			p.bind(result, value{due: due})
		case withoutErrors(result) == zero:
			p.bind(result, success)
		default:
			delete(p.env, result)
		}
	}
}

// errorOf returns the error of a later call, which goes well unless the failure may bear on it.
func (p *path) errorOf(call *callgraph.Site, given value, due bool) value {
	usual := value{level: p.usual(call, call.Err().Type())}
	switch does := p.does(call); {
	case p.ends(call) == neverFails:
		return success
	case usual.level == set:
		return value{level: set, due: due, notFound: given.notFound}
	case due && call.Verb == model.None, given.level != zero:
		return value{due: due, notFound: given.notFound}
	case p.parted() && does&deletes != 0: // a fallback
		return unsure
	case p.parted() && call.Verb == model.None && does&removes == 0:
		return unsure
	case p.logged && p.runs(call)&^keeps == polls|reads: // a wait for the object to go
		return unsure
	}
	return usual
}

// readsFailure reports whether a call runs a literal that reads a variable which holds the failure.
func (p *path) readsFailure(call *callgraph.Site) bool {
	for _, literal := range slices.Concat(call.Bodies, call.Passed) {
		for _, free := range literal.FreeVars {
			if p.env[p.Variable(free)].due && readsFirst(free) {
				return true
			}
		}
	}
	return false
}

func readsFirst(variable *ir.FreeVar) bool {
	uses := *variable.Referrers()
	assigns := func(use ir.Instruction) bool {
		store, ok := use.(*ir.Store)
		return ok && store.Addr == variable
	}
	return slices.ContainsFunc(uses, func(use ir.Instruction) bool {
		return !assigns(use) && !slices.ContainsFunc(uses, func(first ir.Instruction) bool { return assigns(first) && buildir.Precedes(first, use) })
	})
}

// runDefers lets deferred calls see the failure, and change the reconcile's result.
func (p *path) runDefers() {
	for _, call := range p.layoutOf(p.block.Parent()).deferred {
		if p.readsFailure(call) || p.anyDue(call) && !observes(call) {
			p.outcome.endings |= escapes
		}
		for _, literal := range call.Bodies {
			for _, free := range literal.FreeVars {
				if model.IsResult(free.Type()) && p.setsRequeue(free) {
					p.env[p.Variable(free)] = value{due: p.eval(free).due}
				}
			}
		}
	}
}

// setsRequeue reports whether a literal may ask for a requeue, where no error has occurred, through a captured result.
func (p *path) setsRequeue(address ir.Value) bool {
	return slices.ContainsFunc(*address.Referrers(), func(use ir.Instruction) bool {
		switch use := use.(type) {
		case *ir.FieldAddr:
			return p.setsRequeue(use)
		case *ir.Store:
			return p.prior(use.Val) != zero && p.layoutOf(use.Parent()).smooth[use.Block().Index]
		}
		return false
	})
}
