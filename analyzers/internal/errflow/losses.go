package errflow

import (
	"slices"
	"strings"

	"honnef.co/go/tools/go/ir"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/buildir"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/callgraph"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
)

// A lossSearch follows each delete and write up through the helpers that return its error.
type lossSearch struct {
	*tracer
	kinds     map[*callgraph.Site]kinds
	lost      map[*callgraph.Site]bool
	released  map[*ir.Function]ir.Instruction
	rollbacks map[*ir.Function]bool
	periodic  map[*ir.Function]bool
	heeded    map[*ir.Function]bool
}

func (t *tracer) findLosses() (deletions, writes []Loss) {
	s := lossSearch{
		tracer: t, kinds: map[*callgraph.Site]kinds{}, lost: map[*callgraph.Site]bool{}, released: map[*ir.Function]ir.Instruction{},
		rollbacks: map[*ir.Function]bool{}, periodic: map[*ir.Function]bool{}, heeded: map[*ir.Function]bool{},
	}
	for call := range t.all {
		s.examine(call, t.kindsOf(call))
	}
	for call := range t.all {
		loss, dropped := Loss{Call: call}, s.kinds[call]
		if helper := t.callee(call); !s.lost[call] {
			if helper == nil || call.Body() != nil || helper.Swallows == 0 {
				continue
			}
			loss.Inside, dropped = true, helper.Swallows
		}
		switch counted := s.judge(&loss, dropped); {
		case counted&^anyWrite != 0:
			deletions = append(deletions, loss)
		case counted != 0:
			writes = append(writes, loss)
		}
	}
	return deletions, writes
}

func (s lossSearch) examine(call *callgraph.Site, found kinds) {
	if found &^= s.kinds[call]; found == 0 {
		return
	}
	s.kinds[call] |= found
	o := s.follow(call, failure)
	s.lost[call] = s.loses(call, o)
	if s.lost[call] || o.reporter == nil {
		return
	}
	if removesFile(call) {
		found &^= namedDelete // that is rarely all that a helper is for
	}
	helper := s.summaries[o.reporter]
	if alternative := s.alternative(o.reporter, call); alternative != nil && found&^anyWrite != 0 {
		helper.ByTurns |= found &^ anyWrite
		helper.Picks = append(helper.Picks, s.picks(call, alternative)...)
		found &= anyWrite
	} else if helper.Does&creates != 0 && !model.SaysDelete(o.reporter.Name()) {
		found &= anyWrite // a whole reconcile, of which the delete is one step
	}
	helper.Returns |= found
	helper.Hides = helper.Hides || s.hidesNotFound(call)
	for _, use := range s.Uses(o.reporter) {
		if use.Calls(o.reporter) {
			s.examine(use, s.reported(use, helper))
		} else if repeats(use) {
			s.examine(use, helper.Returns)
		}
	}
}

// removesFile tells os.Remove and its kin from an SDK's deletes.
func removesFile(call *callgraph.Site) bool {
	if call.Callee == nil || call.Callee.Pkg() == nil || call.Body() != nil {
		return false
	}
	return call.Callee.Pkg().Path() == "os"
}

// loses reports whether a call's failure can end in success, and is never passed on in time.
func (s lossSearch) loses(call *callgraph.Site, o outcome) bool {
	switch {
	case s.isOverwritten(call):
		return s.follow(call, success).has(succeeds)
	case o.has(signals | escapes):
		return s.isForgotten(call)
	case o.has(signalsLate):
		return s.kinds[call]&anyWrite == 0 && s.leak(call, o.removal) != nil
	}
	return o.has(succeeds)
}

// judge completes a loss, and returns the kinds for which it is a finding. The others are left to importers.
func (s lossSearch) judge(loss *Loss, dropped kinds) kinds {
	call, fn := loss.Call, loss.Call.Parent()
	if call.Syntax() == nil || s.isExcused(call) || loss.Inside && s.isRollback(call) || s.OnlyHandlesEvents(fn) {
		return 0
	}
	returned := failure
	if loss.Inside {
		returned = success
	}
	o := s.follow(call, returned)
	if loss.Removal = s.leak(call, o.removal); o.removal == nil && !removesFile(call) {
		loss.Removal = s.releasedAfter(buildir.Outermost(fn))
	}
	if loss.Removal == nil && s.isPeriodic(call) {
		return 0
	}
	counted := dropped & s.counted(fn, loss.Removal != nil)
	if counted == 0 {
		if !removesFile(call) {
			s.swallow(buildir.Outermost(fn), dropped&^runtimeDelete)
		}
		return 0
	}
	if counted&sureDelete == 0 && counted&anyWrite != 0 {
		counted &= anyWrite
	}
	if !loss.Inside && dropped&(apiDelete|anyWrite) != 0 {
		loss.Repair, loss.Retried = s.repair(call, o), o.has(retries)
		loss.Ahead = s.follow(call, success).removal
	}
	return counted
}

// counted returns the kinds of call for which fn is reconciler code.
func (s lossSearch) counted(fn *ir.Function, releases bool) kinds {
	var counted kinds
	reconciles := s.Serves(fn, callgraph.Reconciles)
	library := s.pass.Pkg.Name() != "main" && !s.IsTestCode(fn) && !s.isTooling()
	if library {
		counted = runtimeDelete
	}
	if library && mayBeAStep(buildir.Outermost(fn)) {
		counted |= runtimeWrite
	}
	if reconciles || library && releases {
		counted = sureDelete | anyWrite
		if releases {
			counted |= namedDelete
		}
	}
	return counted
}

// mayBeAStep tells a function that a reconcile is likely to call from a chore, such as one at exit,
// that takes no context and answers nothing.
func mayBeAStep(fn *ir.Function) bool {
	return fn.Signature.Results().Len() > 0 ||
		slices.ContainsFunc(fn.Params, func(param *ir.Parameter) bool { return model.TypeSymbol(param.Type()) == model.Context })
}

// isTooling reports whether the package lies in a folder for tests or scripts, which no controller runs.
func (t *tracer) isTooling() bool {
	path := t.pass.Pkg.Path()
	if t.pass.Module != nil {
		path = strings.TrimPrefix(path, t.pass.Module.Path)
	}
	return slices.ContainsFunc(strings.Split(path, "/"), func(folder string) bool {
		return slices.Contains([]string{"test", "tests", "e2e", "hack"}, folder)
	})
}

func (s lossSearch) swallow(fn *ir.Function, dropped kinds) {
	if dropped &^= s.summaries[fn].Swallows; dropped == 0 {
		return
	}
	s.summaries[fn].Swallows |= dropped
	for _, use := range s.Uses(fn) {
		if !s.isRollback(use) {
			s.swallow(buildir.Outermost(use.Parent()), dropped)
		}
	}
}

// leak returns the removal, unless it is that of the deleted object's own finalizer.
func (s lossSearch) leak(deletion *callgraph.Site, removal ir.Instruction) ir.Instruction {
	if removal == deletion.CallInstruction {
		return nil
	}
	if removal == nil || verbTraits[deletion.Verb] != deletes {
		return removal
	}
	if call := s.At(removal); call != nil && s.shareObject(objects(deletion), call.Args) {
		return nil
	}
	if slices.ContainsFunc(objects(deletion), func(object ir.Value) bool { return s.PlaceOf(object) == s.removals[removal] }) {
		return nil
	}
	return removal
}

// releasedAfter returns a finalizer's removal that a caller goes on to when fn has succeeded, or nil.
func (s lossSearch) releasedAfter(fn *ir.Function) ir.Instruction {
	removal, known := s.released[fn]
	if known {
		return removal
	}
	s.released[fn] = nil
	for _, use := range s.Uses(fn) {
		if !awaits(use, fn) {
			continue
		}
		o := s.follow(use, success)
		if removal = o.removal; removal == nil && o.has(succeeds) {
			removal = s.releasedAfter(buildir.Outermost(use.Parent()))
		}
		if removal != nil {
			break
		}
	}
	s.released[fn] = removal
	return removal
}
