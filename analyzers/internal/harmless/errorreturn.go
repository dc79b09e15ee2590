package harmless

import (
	"go/ast"
	"go/token"
	"go/types"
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
	guarded inputs // those under which the callers further up run the function
	earlier []ir.Instruction
}

// NewReturn returns a statement right behind the call that carries a loss's error.
func NewReturn(pass *analysis.Pass, code *finalizer.Code, loss finalizer.Loss) Return {
	r := &route{Code: code, pass: pass, loss: loss}
	r.follow(loss.Carrier, map[*ir.Function]inputs{})
	r.deleting = loss.Write || loss.Removal != nil && !slices.ContainsFunc(slices.Collect(errflow.Guards(loss.Removal.Block())), r.isDeletionTest)
	for _, f := range r.frames {
		r.deleting = r.deleting || loss.Removal != nil && slices.ContainsFunc(f.guards(), r.isDeletionTest)
		r.patched = r.patched || slices.ContainsFunc(r.Deferred(f.function()), func(call *callgraph.Site) bool {
			return r.Runs(call).Has(model.Update, model.UpdateStatus)
		})
	}
	end := loss.Carrier.Syntax().End()
	return Return{Taken: end, At: end, route: r}
}

// NewReturnTo is NewReturn for a function that has no error result yet. The fix also adds a return at
// each of its calls, and those are judged on their own.
func NewReturnTo(loss finalizer.Loss, callers []Return) Return {
	r := &route{Code: callers[0].Code, pass: callers[0].pass, loss: loss, deleting: true}
	own := &frame{route: r, call: loss.Carrier}
	for _, caller := range callers {
		at := caller.frames[0]
		own.guarded |= at.guarded | at.guardsOver(at.call.CallInstruction)
		r.deleting, r.patched = r.deleting && caller.deleting, r.patched || caller.patched
	}
	r.frames = []*frame{own}
	end := loss.Carrier.Syntax().End()
	return Return{Taken: end, At: end, route: r}
}

func (r *route) isDeletionTest(g errflow.Guard) bool {
	branch, ok := g.Control.(*ir.If)
	return ok && r.TestsDeletion(branch.Cond)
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
		return !isAction(instruction) || leftByReturn(instruction.Parent()) != f.function()
	})
}

// onlyAfter lists what the frame's function runs after one error, or none, and not after another.
func (f *frame) onlyAfter(one, other errflow.Value) []ir.Instruction {
	anyway := map[ir.Instruction]bool{}
	for _, instruction := range f.after(other) {
		anyway[instruction] = true
	}
	return slices.DeleteFunc(f.after(one), func(instruction ir.Instruction) bool { return anyway[instruction] })
}

// anchors returns the call, and each range over a function whose body holds it.
func (f *frame) anchors() []ir.Instruction {
	found := []ir.Instruction{f.call.CallInstruction}
	for fn := f.call.Parent(); buildir.IsLoopBody(fn); fn = fn.Parent() {
		if loop := f.Within(fn.Parent(), f.call.CallInstruction); loop != nil {
			found = append(found, loop)
		}
	}
	return found
}

// guards lists the branches that were taken on every way to the call.
func (f *frame) guards() []errflow.Guard {
	var found []errflow.Guard
	for _, at := range f.anchors() {
		found = slices.AppendSeq(found, errflow.Guards(at.Block()))
	}
	return found
}

// before lists what the frame's function may have run, with no error, when it makes the call.
func (f *frame) before() []ir.Instruction {
	if f.earlier != nil {
		return f.earlier
	}
	for _, at := range f.anchors() {
		for instruction := range buildir.Instructions(at.Parent()) {
			if instruction != at && isAction(instruction) && buildir.Leads(instruction, at) && f.IsErrorFree(instruction.Block()) {
				f.earlier = append(f.earlier, instruction)
			}
		}
	}
	return f.earlier
}

// isAction tells the instructions that may have an effect from those that only compute.
func isAction(instruction ir.Instruction) bool {
	switch instruction.(type) {
	case ir.CallInstruction, *ir.Store, *ir.MapUpdate, *ir.Send, *ir.Recv, *ir.Select:
		return true
	}
	return false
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
	case *ir.Store, *ir.MapUpdate:
		if r.isStoredLater(instruction) {
			return model.SetOf(model.Mutates)
		}
	}
	if !does.Has(model.Mutates, model.SetsStatus) {
		return does
	}
	_, local := r.operand(instruction).Root.(*ir.Alloc)
	if r.changesObject(instruction) && !r.isStoredLater(instruction) || local && !r.changesObject(instruction) {
		return does.Without(model.Mutates, model.SetsStatus)
	}
	return does
}

// isStoredLater reports whether an instruction changes an object that a deferred call may store. A function's
// own variable can be stored only by its own deferred calls.
func (r *route) isStoredLater(instruction ir.Instruction) bool {
	variable, local := r.operand(instruction).Root.(*ir.Alloc)
	return r.patched && r.changesObject(instruction) && (!local || len(r.Deferred(variable.Parent())) > 0)
}

func (r *route) changesObject(instruction ir.Instruction) bool {
	root := r.operand(instruction).Root
	if root == nil {
		return false
	}
	held := root.Type()
	if results, ok := held.(*types.Tuple); ok && results.Len() > 0 { // obj, err := r.fetch(ctx, key)
		held = results.At(0).Type()
	}
	return model.IsObject(held) && !r.IsMadeUp(root)
}
