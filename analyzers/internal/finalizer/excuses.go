package finalizer

import (
	"go/ast"
	"slices"

	"honnef.co/go/tools/go/ir"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/buildir"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/callgraph"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/errflow"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/source"
)

// excuse says why it does not matter that a call's failure ends in success, or is empty.
func (s lossSearch) excuse(loss Loss) string {
	call := loss.Call
	if why := s.rollback(call); why != "" {
		return why
	}
	switch {
	case loss.Inside && s.isRollback(call):
		return "a rollback on a path that has failed already"
	case s.OnlyHandlesEvents(call.Parent()):
		return "only event handlers and predicates run it"
	case s.isDryRun(call):
		return "it is a dry run"
	}
	for _, later := range s.laterWrites(call) {
		if s.handling(later, s.Follow(later, errflow.Failure)) != "" {
			return "the write at " + s.where(later) + " stores the removal again"
		}
	}
	if check := s.absenceCheck(call); check != nil && s.kinds[call]&anyWrite == 0 {
		return "the object's absence is checked at " + s.where(check)
	}
	return ""
}

// absenceCheck returns a later read that keeps the pass from success while the deleted object is there, or nil.
// It does not make up for an error that is overwritten unread, whose cause is lost.
func (c *Code) absenceCheck(deletion *callgraph.Site) *callgraph.Site {
	fn := buildir.Outermost(deletion.Parent())
	if IsDelete(deletion) && !c.EffectsIn(fn).Meets(model.Reading) || c.isAssignedAgain(deletion) {
		return nil
	}
	for instruction := range c.Trace(deletion, errflow.Failure) {
		if read := c.CallAt(instruction); read != nil && read != deletion && c.awaitsAbsence(deletion, read) {
			return read
		}
	}
	return nil
}

// isAssignedAgain reports whether a variable takes a call's error, and nothing reads it there.
func (c *Code) isAssignedAgain(call *callgraph.Site) bool {
	variable, _ := source.AssignedTo(c.pass, call.Syntax(), 0).(*ast.Ident)
	return variable != nil && variable.Name != "_" && !c.IsRead(call)
}

func (c *Code) awaitsAbsence(deletion, read *callgraph.Site) bool {
	does := c.Runs(read)
	signals := func(call *callgraph.Site) bool { return c.Follow(call, errflow.Failure).Has(errflow.Signals) }
	switch {
	case does.Meets(model.Writing.With(model.Deleting)), does.Has(model.UpdateStatus):
		return false
	case !does.Meets(model.Reading): // exists, err := cloud.HasBucket(ctx, name)
		return !IsDelete(deletion) && does.Has(model.CallsOut) && len(deletion.Args) > 0 && c.ShareObject(deletion.Args[:1], read.Args) &&
			usesOtherResults(read) && c.FollowAnswer(read).Has(errflow.Signals)
	case does.Has(model.CallAgain): // return wait.Poll…(isGone)
		return signals(read)
	case read.Verb == model.None && c.ShareObject(Objects(deletion), read.Args) && !usesOtherResults(read): // return r.requireGone(ctx, obj)
		return signals(read)
	case !looksFor(read, c.deletedKind(deletion)) || c.readsParent(read):
		return false
	case returnsBool(read.Parent()) && model.ErrorResult(read.Parent().Signature) < 0 && !usesOtherResults(read): // return IsNotFound(err)
		return c.Follow(read, errflow.NotFound).Has(errflow.Signals)
	case read.Verb != model.Get: // a List, or a helper's yes or no
		return c.FollowAnswer(read).Has(errflow.Signals)
	}
	there, gone := c.Follow(read, errflow.Success), c.Follow(read, errflow.NotFound)
	return !there.Has(errflow.Succeeds) && gone.Has(errflow.Succeeds) || there.Step == nil && gone.Step != nil ||
		slices.ContainsFunc(c.Uses(read.Parent()), func(use *callgraph.Site) bool { return c.Repeats(use) && signals(use) })
}

// deletedKind returns the type of what a call deletes, or is empty.
func (c *Code) deletedKind(deletion *callgraph.Site) model.Symbol {
	if !IsDelete(deletion) {
		return ""
	}
	object, _ := c.targetOf(deletion)
	return object.Type
}

// isPeriodic reports whether a timer runs the call again whatever comes of it, as in a garbage collector.
func (s lossSearch) isPeriodic(call *callgraph.Site) bool {
	fn := call.Parent()
	if s.Serves(fn, callgraph.Reconciles) {
		return false
	}
	if model.Of(call.Symbol).Has(model.RunLoop, model.RunForever) || s.ticks(call) ||
		s.Repeats(call) && slices.ContainsFunc(call.Passed, s.isNeverDone) {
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

// isNeverDone reports whether a poll's condition only ever returns false.
func (c *Code) isNeverDone(condition *ir.Function) bool {
	return returnsBool(condition) &&
		!slices.ContainsFunc(c.Returns(condition), func(ret *ir.Return) bool { return !errflow.IsZero(errflow.Returned(ret, 0)) })
}

// ticks reports whether a call is in a loop that waits on a ticker, or in an open-ended one that pauses:
//
//	for range ticker.C { sweep() }
//	for ctx.Err() == nil { sweep(); time.Sleep(period) }
func (c *Code) ticks(call *callgraph.Site) bool {
	if !buildir.InLoop(call.Block()) || call.Syntax() == nil {
		return false
	}
	openEnded := slices.ContainsFunc(source.Path(c.pass, call.Syntax()), func(n ast.Node) bool {
		loop, ok := n.(*ast.ForStmt)
		return ok && loop.Post == nil
	})
	isTimer := func(channel ir.Value) bool {
		maker := c.At(c.Source(channel))
		return model.IsTimeChannel(channel.Type()) && (openEnded || maker == nil || !model.Of(maker.Symbol).Has(model.Times))
	}
	return slices.ContainsFunc(call.Block().SCC.Blocks, func(b *ir.BasicBlock) bool {
		return slices.ContainsFunc(b.Instrs, func(instruction ir.Instruction) bool {
			switch wait := instruction.(type) {
			case *ir.Recv:
				return isTimer(wait.Chan)
			case *ir.Select:
				return slices.ContainsFunc(wait.States, func(s *ir.SelectState) bool { return isTimer(s.Chan) })
			case *ir.Call:
				return openEnded && c.At(wait) != nil && model.Of(c.At(wait).Symbol).Has(model.Sleeps)
			}
			return false
		})
	})
}
