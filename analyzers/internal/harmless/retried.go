package harmless

import (
	"cmp"
	"slices"

	"honnef.co/go/tools/go/ir"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/buildir"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/callgraph"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/edit"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/errflow"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
)

// The objections of IsRetried.
const (
	EndsManager     edit.Reason = "the error would reach a Runnable's Start or the set-up, and end the manager"
	NotRetried      edit.Reason = "a caller is not seen to turn the error into a retry"
	RemovedAnyway   edit.Reason = "the finalizer would be removed even after the error"
	NeverComesBack  edit.Reason = "this pass changes a state, so the retry may not come back here"
	SetsOffRollback edit.Reason = "the error would set off a rollback, or a status that ends the retries"
	noCallerInView  edit.Reason = "no caller is in view, so nothing shows that the error leads to a retry"
	InWorker        edit.Reason = "the function takes work off a queue, and a return does not put it back"
)

// IsRetried objects unless the error leads to a retry that comes back to the call.
func IsRetried(r Return) edit.Reason {
	if r.deadEnd != "" {
		return r.deadEnd
	}
	for i, f := range r.frames {
		earlier, between := f.before(), []ir.Instruction(nil)
		if i == 0 {
			between = slices.DeleteFunc(f.after(errflow.Failure), func(later ir.Instruction) bool {
				return later.Pos() >= r.At || later == f.call.CallInstruction || f.isRelease(later)
			})
		}
		switch {
		case !r.loss.Write && (slices.ContainsFunc(earlier, r.Removes) || slices.ContainsFunc(between, r.Removes)):
			return RemovedAnyway
		case slices.ContainsFunc(earlier, func(change ir.Instruction) bool { return f.defeatsRetry(change, false) }),
			slices.ContainsFunc(between, func(change ir.Instruction) bool { return f.defeatsRetry(change, true) }):
			return NeverComesBack
		case slices.ContainsFunc(f.errorHandling(i > 0), f.givesUp):
			return SetsOffRollback
		}
	}
	return ""
}

// errorHandling lists what only an error makes the frame's function run: in its deferred literals
// and, if it is a caller's, behind the call.
func (f *frame) errorHandling(isCaller bool) []ir.Instruction {
	var found []ir.Instruction
	if isCaller {
		found = f.onlyAfter(errflow.Failure, errflow.Success)
	}
	for _, deferred := range f.Deferred(f.function()) {
		for _, body := range deferred.Bodies {
			for instruction := range buildir.Instructions(body) {
				if !f.IsErrorFree(instruction.Block()) {
					found = append(found, instruction)
				}
			}
		}
	}
	return found
}

// givesUp reports whether the handling of an error undoes work, or stores a status that bars the way back.
func (f *frame) givesUp(instruction ir.Instruction) bool {
	does := f.EffectsOf(instruction)
	return does.Meets(model.Deleting) || does.Has(model.Create) ||
		does.Has(model.Update, model.UpdateStatus, model.SetsStatus) && (f.guarded|f.guardsOver(f.call.CallInstruction))&onStatus != 0
}

// follow adds the frame of a call, and those of the calls that would get its function's error. It
// returns the conditions under which they are made.
func (r *route) follow(call *callgraph.Site, seen map[*ir.Function]inputs) inputs {
	f := &frame{route: r, call: call}
	r.frames = append(r.frames, f)
	reporter := f.function()
	if len(r.frames) > 1 {
		reporter = f.reporter()
	}
	if guarded, known := seen[reporter]; known {
		f.guarded = guarded
	} else if reporter != nil {
		seen[reporter] = 0
		for _, use := range r.callers(reporter) {
			f.guarded |= r.follow(use, seen)
		}
		seen[reporter] = f.guarded
	}
	return f.guarded | f.guardsOver(call.CallInstruction)
}

func (r *route) stop(why edit.Reason) { r.deadEnd = cmp.Or(r.deadEnd, why) }

// callers returns the calls that get a function's error.
func (r *route) callers(fn *ir.Function) []*callgraph.Site {
	entry := r.Is(fn, callgraph.Reconciles)
	uses := slices.DeleteFunc(slices.Clone(r.Uses(fn)), func(use *callgraph.Site) bool { return !use.Calls(fn) && !r.Repeats(use) })
	switch {
	case r.Is(fn, callgraph.Runs), slices.ContainsFunc(fn.Params, setsUp) && !r.Serves(fn, callgraph.Reconciles):
		r.stop(EndsManager)
	case r.takesWork(fn):
		r.stop(InWorker)
	case entry:
	case len(uses) < len(r.Uses(fn)):
		r.stop(NotRetried)
	case len(uses) == 0 && !r.isExported(fn):
		r.stop(noCallerInView)
	}
	return uses
}

// setsUp reports whether a parameter is one that the code ahead of the manager's start is given.
func setsUp(param *ir.Parameter) bool {

	return model.TypeSymbol(param.Type()) == model.Manager+".Manager" || model.TypeSymbol(param.Type()) == model.RestConfig
}

func (r *route) isExported(fn *ir.Function) bool {
	return fn.Object() != nil && fn.Object().Exported() && r.pass.Pkg.Name() != "main"
}

func (r *route) takesWork(fn *ir.Function) bool {
	return slices.ContainsFunc(r.In(fn), func(call *callgraph.Site) bool { return model.Of(call.Symbol).Has(model.TakeWork) })
}

// reporter returns the function that passes on the error of a caller's frame, or nil if it ends there.
func (f *frame) reporter() *ir.Function {
	o, outer := f.Follow(f.call, errflow.Failure), buildir.Outermost(f.call.Parent())
	switch {
	case o.Step != nil && !f.loss.Write:
		f.stop(RemovedAnyway)
	case f.call.Value() == nil, f.IsOverwritten(f.call), f.IsForgotten(f.call),
		slices.ContainsFunc(f.after(errflow.Failure), func(i ir.Instruction) bool { return f.EffectsOf(i).Has(model.StopsRetries) }):
		f.stop(NotRetried)
	case o.Has(errflow.Escapes) && f.takesWork(outer): // queue.AddRateLimited(key)
	case o.Has(errflow.Succeeds):
		f.stop(NotRetried)
	case o.Reporter != nil:
		return o.Reporter
	case !o.Has(errflow.Signals|errflow.Requeues) || !f.Is(outer, callgraph.Reconciles):
		f.stop(NotRetried)
	}
	return nil
}
