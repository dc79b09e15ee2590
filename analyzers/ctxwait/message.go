package ctxwait

import (
	"github.com/shutdownlint/shutdownlint/analyzers/internal/edit"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/harmless"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/source"
)

func (f fixer) problem() string {
	noun, problem := "backoff", "takes no context"
	switch f.wait.Waiting {
	case model.Sleeps:
		noun, problem = "sleep", "ignores the context"
	case model.Times:
		noun, problem = "wait on timers", "ignores the context"
	case model.Polls:
		noun = "poll"
	case model.PollsUntilDone, model.PollsUntilTimeout:
		noun, problem = "poll", "runs on a context that shutdown never cancels"
	}
	if f.isImported() {
		return "a " + noun + " in " + f.wait.Call.Func().Title() + " " + problem
	}
	return "this " + noun + " " + problem
}

func (f fixer) consequence() string {
	if f.wait.Roles == 0 {
		return ", so its loop goes on after it has been told to stop; "
	}
	return ", so it holds up shutdown until it ends; "
}

// remedy fits the advice to the place, and warns of the harm that has kept the fix back.
func (f fixer) remedy(objection edit.Reason) string {
	remedy := "use a retry that takes the context"
	switch f.wait.Waiting {
	case model.Sleeps:
		remedy = "select on a timer and the context"
	case model.Times:
		remedy = "select on the context too"
	case model.Polls:
		remedy = "use the poll that takes the context"
	case model.PollsUntilDone, model.PollsUntilTimeout:
		remedy = "pass it the caller's context"
	}
	hasOwnContext := f.wait.Waiting == model.PollsUntilDone || f.wait.Waiting == model.PollsUntilTimeout
	switch {
	case f.isImported() && !f.g.Here(f.wait.Root):
		return "make that wait end with the caller's context"
	case objection == harmless.ContextHasEnded || f.isDeferred():
		return "the context may be over by then, so wait on one that is not, or keep the wait short"
	case f.contextParameter(f.path[0]) == nil && !hasOwnContext:
		remedy = "give the function the caller's context, and " + remedy
	case objection == harmless.ContextIsShorter:
		remedy += ", but not one whose deadline comes first"
	case objection == harmless.TakenForTimeout:
		remedy += ", and do not take its end for a timeout"
	case objection == harmless.SkipsLastWork:
		remedy += ", and still do what must follow"
	}
	if hasOwnContext || objection != "" && f.call != nil || !f.canRequeue() {
		return remedy
	}
	return remedy + ", or requeue"
}

// canRequeue reports whether the wait's function returns a reconcile's result.
func (f fixer) canRequeue() bool {
	signature, _ := source.Func(f.path)
	return signature != nil && signature.Results.NumFields() > 0 && model.IsResult(f.pass.TypesInfo.TypeOf(signature.Results.List[0].Type))
}
