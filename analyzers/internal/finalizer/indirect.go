package finalizer

import (
	"go/types"
	"slices"

	"honnef.co/go/tools/go/ir"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/buildir"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/callgraph"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/errflow"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/mir"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
)

// dispatch notes what becomes of errors in the imported methods that a call through an interface may run.
func (c *Code) dispatch(call *callgraph.Site) {
	var targets []mir.Target
	c.Ask(call.Parent(), func(g *callgraph.Graph, _ *mir.Func) {
		if g.Dispatches(call.Node) {
			targets = g.Targets(call.Node)
		}
	})
	var sum summary
	for _, target := range targets {
		var s summary
		if method := c.importedMethod(target.Name); method != nil && c.pass.ImportObjectFact(method, &s) {
			sum.Swallows, sum.Drops, sum.Returns = sum.Swallows|s.Swallows, append(sum.Drops, s.Drops...), sum.Returns|s.Returns
			sum.Passes, sum.Hides = sum.Passes || s.Passes, sum.Hides || s.Hides
			sum.EditsHeld = append(sum.EditsHeld, s.EditsHeld...)
			c.dispatched[call] = &sum
		}
	}
}

// importedMethod returns the method of that name if an exported type of a direct import has it. Every host has those facts.
func (c *Code) importedMethod(name model.Symbol) types.Object {
	for _, pkg := range c.pass.Pkg.Imports() {
		if owner := pkg.Scope().Lookup(name.Owner().Name()); owner != nil && owner.Exported() && model.SymbolOf(owner) == name.Owner() {
			return buildir.MethodOf(owner.Type(), name.Name())
		}
	}
	return nil
}

// findCleanups notes the parameters that a function calls, or hands on to be called, ahead of a removal:
//
//	func Finalize(ctx context.Context, obj client.Object, cleanUp func() error) error
func (c *Code) findCleanups() {
	for call := range c.AllCalls {
		c.noteCleanups(call)
	}
}

func (c *Code) noteCleanups(call *callgraph.Site) {
	fn := buildir.Outermost(call.Parent())
	s := c.summaries[fn]
	if !s.Removes {
		return
	}
	cleanups := c.paramsAmong(fn, c.callee(call).Cleanups.of(call))
	if called := call.Common().Value; call.Callee == nil && c.PlaceOf(called).Path == "" && c.PlaceOf(called).Param() >= 0 &&
		c.Follow(call, errflow.Success).Step != nil {
		cleanups |= c.paramsAmong(fn, []ir.Value{called})
	}
	if cleanups&^s.Cleanups != 0 {
		s.Cleanups |= cleanups
		for _, use := range c.Uses(fn) {
			c.noteCleanups(use)
		}
	}
}

// releasedBehindCallback returns the call that is given fn, or a function around it, as such a cleanup, or nil.
func (c *Code) releasedBehindCallback(fn *ir.Function) ir.Instruction {
	for ; fn != nil; fn = fn.Parent() {
		for _, use := range c.Uses(fn) {
			if slices.ContainsFunc(c.callee(use).Cleanups.of(use), func(arg ir.Value) bool { return c.isFunction(arg, fn) }) {
				return use.CallInstruction
			}
		}
	}
	return nil
}

// isFunction reports whether a value is fn, or its method value.
func (c *Code) isFunction(v ir.Value, fn *ir.Function) bool {
	v = c.Source(v)
	if closure, ok := v.(*ir.MakeClosure); ok {
		v = closure.Fn
	}
	named, ok := v.(*ir.Function)
	return ok && (named == fn || fn.Object() != nil && named.Object() == fn.Object())
}
