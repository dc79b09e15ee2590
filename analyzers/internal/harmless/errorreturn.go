package harmless

import (
	"go/ast"
	"go/token"
	"slices"

	"golang.org/x/tools/go/analysis"
	"honnef.co/go/tools/go/ir"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/buildir"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/callgraph"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/edit"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/errflow"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/finalizer"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
)

// A Return is a statement that a fix would add, to return an error that is lost today.
type Return struct {
	Taken    token.Pos           // where the fix picks the failure up
	At       token.Pos           // where it returns it: there, or later if it gathers errors
	Existing bool                // the statement is there already, and only its error changes
	Repeated []ast.Stmt          // later statements that the fix also runs ahead of the return
	IsError  func(ast.Node) bool // tells the expressions that stand for the error

	*route
}

// A route is the way that the error would take, from its call up through the callers.
type route struct {
	*finalizer.Code
	pass     *analysis.Pass
	loss     finalizer.Loss
	frames   []*frame // the call's own first
	deadEnd  edit.Reason
	deleting bool // the call runs for the sake of a finalizer's removal
	patched  bool // a deferred call stores what is changed in an object
}

// A frame is one call on the route, in the function that would pass its error on.
type frame struct {
	*route
	call    *callgraph.Site
	guarded bool // a caller further up runs the function under a condition that may change
}

// NewReturn returns a statement right behind the call that carries a loss's error.
func NewReturn(pass *analysis.Pass, code *finalizer.Code, loss finalizer.Loss) Return {
	r := &route{Code: code, pass: pass, loss: loss}
	r.follow(loss.Carrier, map[*ir.Function]bool{})
	r.deleting = loss.Write || loss.Removal != nil && !r.isUnderDeletionTest(loss.Removal)
	for _, f := range r.frames {
		r.deleting = r.deleting || loss.Removal != nil && r.isUnderDeletionTest(f.call.CallInstruction)
		r.patched = r.patched || slices.ContainsFunc(r.Deferred(f.function()), func(call *callgraph.Site) bool {
			return r.Runs(call).Has(model.Update, model.UpdateStatus)
		})
	}
	end := loss.Carrier.Syntax().End()
	return Return{Taken: end, At: end, route: r}
}

func (r *route) isUnderDeletionTest(instruction ir.Instruction) bool {
	for g := range errflow.Guards(instruction.Block()) {
		if branch, ok := g.Control.(*ir.If); ok && r.TestsDeletion(branch.Cond) {
			return true
		}
	}
	return false
}

// function returns the one that a return statement beside the call would leave.
func (f *frame) function() *ir.Function { return leftByReturn(f.call.Parent()) }

func leftByReturn(fn *ir.Function) *ir.Function {
	for buildir.IsLoopBody(fn) {
		fn = fn.Parent()
	}
	return fn
}

// after lists what the frame's function may run once the call has returned err.
func (f *frame) after(err errflow.Value) []ir.Instruction {
	return slices.DeleteFunc(slices.Collect(f.Trace(f.call, err)), func(instruction ir.Instruction) bool {
		return leftByReturn(instruction.Parent()) != f.function()
	})
}

// onlyAfterSuccess lists what the frame's function runs after a success, and not after err.
func (f *frame) onlyAfterSuccess(err errflow.Value) []ir.Instruction {
	anyway := map[ir.Instruction]bool{}
	for _, instruction := range f.after(err) {
		anyway[instruction] = true
	}
	return slices.DeleteFunc(f.after(errflow.Success), func(instruction ir.Instruction) bool { return anyway[instruction] })
}

// before lists what the frame's function may have run, with no error, when it makes the call.
func (f *frame) before() []ir.Instruction {
	var earlier []ir.Instruction
	for fn := f.call.Parent(); ; fn = fn.Parent() {
		if at := f.Within(fn, f.call.CallInstruction); at != nil {
			for instruction := range buildir.Instructions(fn) {
				if instruction != at && buildir.Leads(instruction, at) && f.IsErrorFree(instruction.Block()) {
					earlier = append(earlier, instruction)
				}
			}
		}
		if fn == f.function() {
			return earlier
		}
	}
}

// operand returns the place that an instruction works on: its address, channel, receiver or function value.
func (r *route) operand(instruction ir.Instruction) buildir.Place {
	switch instruction := instruction.(type) {
	case *ir.Store:
		return r.PlaceOf(instruction.Addr)
	case *ir.MapUpdate:
		return r.PlaceOf(instruction.Map)
	case ir.CallInstruction:
		call := r.At(instruction)
		if _, builtin := call.Common().Value.(*ir.Builtin); call.Callee == nil && !builtin {
			return r.PlaceOf(call.Common().Value)
		} else if len(call.Args) > 0 {
			return r.PlaceOf(call.Args[0])
		}
	}
	return buildir.Place{}
}

// lasting returns an instruction's effects, but for changes that end with this pass: those to a
// local value, and to the copy of an object that nothing stores later.
func (r *route) lasting(instruction ir.Instruction) model.Effects {
	does := r.EffectsOf(instruction)
	switch instruction.(type) {
	case *ir.Panic, *ir.Unreachable:
		return model.Effects{}
	case *ir.Store, *ir.MapUpdate:
		if r.patched && r.changesObject(instruction) {
			return model.SetOf(model.Mutates)
		}
	}
	if !does.Has(model.Mutates, model.SetsStatus) {
		return does
	}
	_, local := r.operand(instruction).Root.(*ir.Alloc)
	if r.changesObject(instruction) && !r.patched || local && !r.changesObject(instruction) {
		return does.Without(model.Mutates, model.SetsStatus)
	}
	return does
}

func (r *route) changesObject(instruction ir.Instruction) bool {
	root := r.operand(instruction).Root
	return root != nil && model.IsObject(root.Type()) && !r.IsMadeUp(root)
}
