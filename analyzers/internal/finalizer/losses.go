package finalizer

import (
	"cmp"
	"slices"

	"honnef.co/go/tools/go/ir"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/buildir"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/callgraph"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/errflow"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/source"
)

// A lossSearch follows each delete and write up through the helpers that return its error.
type lossSearch struct {
	*Code
	kinds     map[*callgraph.Site]kinds
	released  map[success]ir.Instruction
	rollbacks map[*ir.Function]bool
	periodic  map[*ir.Function]bool
}

func (c *Code) findLosses() {
	s := lossSearch{
		Code: c, kinds: map[*callgraph.Site]kinds{}, released: map[success]ir.Instruction{},
		rollbacks: map[*ir.Function]bool{}, periodic: map[*ir.Function]bool{},
	}
	for call := range c.AllCalls {
		if s.examine(call, c.kindsOf(call)); call.Body() == nil {
			s.forward(call, c.callee(call))
		}
	}
	for call := range c.AllCalls {
		loss, dropped, why := Loss{Call: call, Carrier: call}, s.kinds[call], ""
		if dropped != 0 {
			why = s.handling(call, s.Follow(call, errflow.Failure))
		}
		if swallowed := c.callee(call).Swallows; swallowed != 0 && call.Body() == nil && (dropped == 0 || why != "") {
			loss.Inside, dropped, why = true, swallowed, ""
		}
		if dropped == 0 || call.Syntax() == nil {
			continue
		}
		if loss.Write = dropped&anyWrite != 0 && dropped&sureDelete == 0; why == "" {
			why = s.judge(&loss, dropped)
		}
		verdicts := &c.Deletes
		if loss.Write {
			verdicts = &c.Writes
		}
		if why == "" {
			verdicts.Lost = append(verdicts.Lost, loss)
		} else {
			verdicts.Excused = append(verdicts.Excused, Excuse{call, why})
		}
	}
}

// examine notes what a call's error may stem from, and goes on in the callers if its function returns that error.
func (s lossSearch) examine(call *callgraph.Site, found kinds) {
	if found &^= s.kinds[call]; found == 0 {
		return
	}
	s.kinds[call] |= found
	o := s.Follow(call, errflow.Failure)
	if o.Reporter == nil || s.handling(call, o) == "" || o.Has(errflow.Escapes) && s.isQueuedAgain(call) {
		return
	}
	if call.Symbol.Under("os") {
		found &^= namedDelete // that is rarely all that a helper is for
	}
	helper := s.summaries[o.Reporter]
	if alternative := s.alternative(o.Reporter, call); alternative != nil && found&^anyWrite != 0 {
		helper.Conditional |= found &^ anyWrite
		helper.Selectors = append(helper.Selectors, s.selectors(call, alternative)...)
		found &= anyWrite
	} else if s.EffectsIn(o.Reporter).Has(model.Create) && !model.SaysDelete(o.Reporter.Name()) {
		found &= anyWrite // a whole reconcile, of which the delete is one step
	}
	helper.Returns |= found
	helper.Hides = helper.Hides || s.hidesNotFound(call)
	for _, use := range s.Uses(o.Reporter) {
		if use.Calls(o.Reporter) {
			s.examine(use, s.reported(use, helper))
			s.forward(use, helper)
		} else if s.Repeats(use) {
			s.examine(use, helper.Returns)
		}
	}
}

// isQueuedAgain reports whether a call's failure puts work back on a queue, so that its error is returned only to be logged.
func (s lossSearch) isQueuedAgain(call *callgraph.Site) bool {
	for instruction := range s.Trace(call, errflow.Failure) {
		if later := s.CallAt(instruction); later != nil && model.AddsWork(later.Symbol) && !s.Reaches(call, errflow.Success, instruction) {
			return true
		}
	}
	return false
}

// forward examines the callers of a function that leaves the choice of a delete to them.
func (s lossSearch) forward(call *callgraph.Site, helper *summary) {
	own := s.summaries[call.Parent()]
	before := own.Conditional
	if s.forwardSelectors(call, helper); own.Conditional == before {
		return
	}
	for _, use := range s.Uses(call.Parent()) {
		if use.Calls(call.Parent()) {
			s.examine(use, s.reported(use, own))
			s.forward(use, own)
		}
	}
}

// handling says how a call's failure is passed on in time. It is empty if the failure can end in success instead.
func (s lossSearch) handling(call *callgraph.Site, o errflow.Outcome) string {
	switch {
	case s.IsOverwritten(call):
		o = s.Follow(call, errflow.Success)
	case o.Has(errflow.Signals|errflow.Escapes) && (s.IsForgotten(call) || s.IsBypassed(call, o.Step)):
		return ""
	case o.Has(errflow.Signals) && o.Reporter != nil:
		return "the error is returned at " + s.where(o.Witness)
	case o.Has(errflow.Signals):
		return "the failure changes the result at " + s.where(o.Witness)
	case o.Has(errflow.Escapes):
		return "other code may act on the failure from " + s.where(o.Witness) + " on"
	case o.Has(errflow.SignalsLate) && s.kinds[call]&anyWrite == 0 && s.leak(call, o.Step) != nil:
		return ""
	case o.Has(errflow.SignalsLate):
		return "the error is returned"
	}
	if o.Has(errflow.Succeeds) {
		return ""
	}
	return "every path behind it ends in an error or a requeue"
}

// where names an instruction's line, or its function's if the builder made it up.
func (c *Code) where(instruction ir.Instruction) string {
	return source.Where(c.pass.Fset, cmp.Or(instruction.Pos(), instruction.Parent().Pos()))
}

// judge completes a loss, or says why it is no finding here. Importers may yet make it one.
func (s lossSearch) judge(loss *Loss, dropped kinds) string {
	call, fn := loss.Call, loss.Call.Parent()
	if why := s.excuse(*loss); why != "" {
		return why
	}
	returned := errflow.Failure
	if loss.Inside {
		returned = errflow.Success
	}
	o, removesFile := s.Follow(call, returned), call.Symbol.Under("os")
	if loss.Removal = s.leak(call, o.Step); o.Step == nil && !removesFile {
		loss.Removal = cmp.Or(s.releasedAfter(successOf(fn, o)), s.releasedBehindCallback(fn))
	}
	if loss.Removal == nil && s.isPeriodic(call) {
		return "the next round of a periodic sweep tries again"
	}
	if dropped&s.counted(fn, loss.Removal != nil) == 0 {
		for _, d := range s.dropsAt(loss, dropped) {
			if d.Kinds&runtimeDelete != 0 && s.isTooling() { // it now counts only for a reconciler
				d.Kinds |= clientGoDelete
			}
			if d.Kinds &^= runtimeDelete; !removesFile {
				s.swallow(buildir.Outermost(fn), d)
			}
		}
		if dropped == namedDelete {
			return "no finalizer's removal is seen to follow"
		}
		return "no reconciler in this package runs it"
	}
	if loss.Inside {
		loss.Origins = originsOf(s.callee(call).Drops, s.counted(fn, loss.Removal != nil))
	}
	loss.Foreign, loss.HidesNotFound = dropped&(apiDelete|anyWrite) == 0, s.callee(call).Hides
	if o.Via != nil {
		loss.Carrier = o.Via
		loss.HidesNotFound = loss.HidesNotFound || s.Follow(call, errflow.NotFound).Via != nil && !returnsAsIs(call)
	}
	if model.Of(loss.Carrier.Symbol).Has(model.AwaitGroup) {
		loss.Call = loss.Carrier
	}
	return ""
}

// leak returns the removal, unless it is that of the deleted object's own finalizer.
func (s lossSearch) leak(deletion *callgraph.Site, removal ir.Instruction) ir.Instruction {
	if removal == deletion.CallInstruction {
		return nil
	}
	if removal == nil || !IsDelete(deletion) {
		return removal
	}
	if call := s.At(removal); call != nil && s.ShareObject(Objects(deletion), call.Args) {
		return nil
	}
	if slices.ContainsFunc(Objects(deletion), func(object ir.Value) bool { return s.PlaceOf(object) == s.removals[removal] }) {
		return nil
	}
	return removal
}

// A success is a declared function's return with no error.
type success struct {
	fn    *ir.Function
	flags errflow.Flags
}

func successOf(fn *ir.Function, o errflow.Outcome) success {
	if fn.Parent() != nil {
		return success{fn: buildir.Outermost(fn)}
	}
	return success{fn, o.Flags}
}

// releasedAfter returns a finalizer's removal that a caller goes on to behind a success, or nil.
func (s lossSearch) releasedAfter(end success) ir.Instruction {
	removal, known := s.released[end]
	if known {
		return removal
	}
	fn := end.fn
	s.released[end] = s.implicitRemoval(fn)
	if s.released[end] != nil {
		return s.released[end]
	}
	for _, use := range s.Uses(fn) {
		if _, started := use.CallInstruction.(*ir.Go); !started && !s.Awaits(use, fn) {
			continue
		}
		var flags errflow.Flags
		if use.Calls(fn) {
			flags = end.flags
		}
		o := s.FollowSuccess(use, flags)
		if o.Step == use.CallInstruction { // a loop's next round, which is about another object
			o.Step = nil
		}
		if removal = o.Step; removal == nil && o.Has(errflow.Succeeds) {
			removal = cmp.Or(s.releasedAfter(successOf(use.Parent(), o)), s.releasedBehindCallback(use.Parent()))
		}
		if removal != nil {
			break
		}
	}
	s.released[end] = removal
	return removal
}
