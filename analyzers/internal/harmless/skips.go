package harmless

import (
	"cmp"
	"go/ast"
	"go/token"
	"slices"

	"honnef.co/go/tools/go/ir"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/buildir"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/edit"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/errflow"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/finalizer"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/source"
)

// The objections of SkipsNothing.
const (
	EndsLoop     edit.Reason = "a return would end the loop, so that one failure shields the objects behind it"
	SkipsRelease edit.Reason = "a return would skip what may be an unlock, a release or a flush"
	SkipsWork    edit.Reason = "the step may be optional, and a return would keep the work behind it from being done"
)

// SkipsNothing objects to a return that skips, here or in a caller, what the retry will not do. A
// release is lost for good, and other work for as long as the call fails. Only the steps towards a
// finalizer's removal are meant to wait.
func SkipsNothing(r Return) edit.Reason {
	own := r.frames[0]
	if r.isInLoop() && (buildir.IsLoopBody(own.call.Parent()) && !r.Existing || r.Reaches(own.call, errflow.Failure, own.call.CallInstruction)) {
		return EndsLoop
	}
	if _, why := own.lastObstacle(r.skipped()); why != "" {
		return why
	}
	for _, caller := range r.frames[1:] {
		skipped := caller.onlyAfter(errflow.Success, errflow.Failure)
		if slices.Contains(skipped, ir.Instruction(caller.call.CallInstruction)) && !r.Repeats(caller.call) {
			return EndsLoop
		}
		if slices.ContainsFunc(caller.after(errflow.Failure), caller.isRelease) { // its failing path has its own
			skipped = slices.DeleteFunc(skipped, caller.isRelease)
		}
		if _, why := caller.lastObstacle(skipped); why != "" {
			return why
		}
	}
	return ""
}

// LastObstacle returns where the last thing stands that the return must not skip, if anywhere.
func (r Return) LastObstacle() token.Pos {
	last, _ := r.frames[0].lastObstacle(r.skipped())
	return last
}

// Releases returns where the releases stand that the return would skip, so that a fix can repeat them.
func (r Return) Releases() []ast.Node {
	var found []ast.Node
	for _, instruction := range r.skipped() {
		if r.frames[0].isRelease(instruction) {
			found = append(found, instruction.Source())
		}
	}
	return found
}

func (r Return) isInLoop() bool {
	return slices.ContainsFunc(source.Path(r.pass, r.loss.Carrier.Syntax()), func(n ast.Node) bool {
		switch n.(type) {
		case *ast.ForStmt, *ast.RangeStmt:
			return r.At < n.End() && r.frames[0].function().Pos() < n.Pos()
		}
		return false
	})
}

// skipped lists what runs after a failure today, and would no longer.
func (r Return) skipped() []ir.Instruction {
	return slices.DeleteFunc(r.frames[0].after(errflow.Failure), func(instruction ir.Instruction) bool {
		return instruction.Pos() < r.At ||
			slices.ContainsFunc(r.Repeated, func(stmt ast.Stmt) bool { return source.Contains(stmt, instruction.Source()) })
	})
}

func (f *frame) lastObstacle(skipped []ir.Instruction) (last token.Pos, why edit.Reason) {
	steps := slices.DeleteFunc(append(slices.Clone(skipped), f.call.CallInstruction), func(instruction ir.Instruction) bool {
		return !f.Removes(instruction) && !f.IsWrite(instruction)
	})
	replacement := slices.IndexFunc(skipped, f.recreates)
	for _, instruction := range skipped {
		switch does := f.lasting(instruction); {
		case f.isRelease(instruction):
			why = SkipsRelease
		case !isWork(does), slices.Contains(steps, instruction) && !does.Has(model.Create), isFinalizerEdit(does):
			continue
		case !f.waitsForRemoval(instruction, steps) &&
			(replacement < 0 || instruction != skipped[replacement] && !buildir.Precedes(skipped[replacement], instruction)):
			why = cmp.Or(why, SkipsWork)
		case f.mayBeRelease(instruction):
			why = SkipsRelease
		default:
			continue
		}
		last = max(last, instruction.Pos())
	}
	return last, why
}

func isWork(does model.Effects) bool { return does.Meets(model.Changing) || does.Has(model.CallsOut) }

func isFinalizerEdit(does model.Effects) bool { return does == model.SetOf(model.RemovesFinalizer) }

func isRequest(does model.Effects) bool {
	return does.Meets(model.Writing) || does.Meets(model.Deleting) || does.Has(model.UpdateStatus)
}

// recreates reports whether an instruction creates the object again, which needs the delete to succeed.
func (f *frame) recreates(instruction ir.Instruction) bool {
	create := f.CallAt(instruction)
	return create != nil && create.Verb == model.Create && f.ShareObject(finalizer.Objects(create), finalizer.Objects(f.call))
}

// waitsForRemoval reports whether an instruction is cleanup ahead of one of the steps that let the
// object go, or bookkeeping behind one.
func (f *frame) waitsForRemoval(instruction ir.Instruction, steps []ir.Instruction) bool {
	does := f.EffectsOf(instruction)
	return f.deleting && !does.Has(model.Create) && (len(steps) == 0 || slices.ContainsFunc(steps, func(step ir.Instruction) bool {
		return buildir.Leads(instruction, step) || buildir.Precedes(step, instruction) && !does.Has(model.Update) ||
			buildir.Leads(step, instruction) && does.Has(model.UpdateStatus) && !does.Has(model.Update)
	}))
}
