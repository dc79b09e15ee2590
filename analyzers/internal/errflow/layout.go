package errflow

import (
	"go/token"
	"go/types"
	"iter"
	"slices"

	"honnef.co/go/tools/go/ir"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/buildir"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/callgraph"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
)

// A layout indexes one function, once the traits of all are known.
type layout struct {
	returns          []*ir.Return
	deferred         []*callgraph.Site
	readers, writers []*callgraph.Site // the calls that get or list, and that create or update
	flags            []*ir.Store       // the assignments to variables of basic types
	smooth           []bool            // by block: it can be reached with no call having failed
}

func (t *tracer) layoutOf(fn *ir.Function) *layout {
	l := t.layouts[fn]
	if l != nil {
		return l
	}
	l = &layout{smooth: make([]bool, len(fn.Blocks))}
	t.layouts[fn] = l
	for instruction := range buildir.Instructions(fn) {
		switch instruction := instruction.(type) {
		case *ir.Return:
			l.returns = append(l.returns, instruction)
		case *ir.Defer:
			l.deferred = append(l.deferred, t.At(instruction))
		case *ir.Store:
			if _, basic := instruction.Val.Type().Underlying().(*types.Basic); basic && t.cellOf(instruction.Addr) == t.Variable(instruction.Addr) {
				l.flags = append(l.flags, instruction)
			}
		}
	}
	for _, call := range t.In(fn) {
		does := t.does(call)
		if does&reads != 0 {
			l.readers = append(l.readers, call)
		}
		if does&(creates|updates) != 0 {
			l.writers = append(l.writers, call)
		}
	}
	l.markSmooth(fn.Blocks[0])
	return l
}

func (l *layout) markSmooth(block *ir.BasicBlock) {
	if l.smooth[block.Index] {
		return
	}
	l.smooth[block.Index] = true
	next := block.Succs
	if branch, ok := block.Control().(*ir.If); ok {
		switch withoutErrors(branch.Cond) {
		case set:
			next = next[:1]
		case zero:
			next = next[1:]
		}
	}
	for _, successor := range next {
		l.markSmooth(successor)
	}
}

// withoutErrors returns the value of a condition, or of a part of one, where every error is nil.
func withoutErrors(v ir.Value) level {
	switch v := v.(type) {
	case *ir.BinOp:
		if isZero(v.Y) {
			return compareWithZero(v.Op, withoutErrors(v.X))
		}
		if isZero(v.X) && (v.Op == token.EQL || v.Op == token.NEQ) {
			return compareWithZero(v.Op, withoutErrors(v.Y))
		}
	case *ir.Call:
		if _, basic := v.Type().(*types.Basic); basic && len(v.Call.Args) > 0 && holdsErrors(v.Call.Args[0].Type()) {
			return zero
		}
	}
	if holdsErrors(v.Type()) {
		return zero
	}
	return unknown
}

// holdsErrors reports whether t is an error or a list of them.
func holdsErrors(t types.Type) bool {
	if list, ok := t.Underlying().(*types.Slice); ok {
		t = list.Elem()
	}
	return model.IsError(t)
}

// A guard is a branch that was taken on every way to a block.
type guard struct {
	control ir.Instruction
	taken   int // the index of the successor
}

func (g guard) target() *ir.BasicBlock { return g.control.Block().Succs[g.taken] }

// guards yields a block's guards, the nearest first.
func guards(block *ir.BasicBlock) iter.Seq[guard] {
	return func(yield func(guard) bool) {
		for b := block; b != nil; b = b.Idom() {
			if len(b.Preds) == 1 && len(b.Preds[0].Succs) > 1 && !yield(guard{b.Preds[0].Control(), slices.Index(b.Preds[0].Succs, b)}) {
				return
			}
		}
	}
}

// expectation returns the test for a kind of API error, such as NotFound, that the guard found true.
func (t *tracer) expectation(g guard) *callgraph.Site {
	branch, ok := g.control.(*ir.If)
	if !ok || g.taken != 0 {
		return nil
	}
	if test, ok := branch.Cond.(*ir.Call); ok && len(test.Call.Args) == 1 {
		if role := model.Of(t.At(test).Symbol).OnError(); role == model.TestsNotFound || role == model.TestsOtherKind {
			return t.At(test)
		}
	}
	return nil
}

// returned returns a result as the return statement gave it, before deferred calls could change it.
func returned(ret *ir.Return, index int) ir.Value {
	load, ok := ret.Results[index].(*ir.Load)
	if !ok {
		return ret.Results[index]
	}
	for _, instruction := range slices.Backward(ret.Block().Instrs) {
		if store, ok := instruction.(*ir.Store); ok && store.Addr == load.X {
			return store.Val
		}
	}
	return load
}
