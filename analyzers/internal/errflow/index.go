package errflow

import (
	"go/token"
	"go/types"
	"slices"

	"honnef.co/go/tools/go/ir"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/buildir"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/callgraph"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
)

// A funcIndex holds what is asked of one function again and again.
type funcIndex struct {
	returns   []*ir.Return
	deferred  []*callgraph.Site
	flags     []*ir.Store // the assignments to variables of basic types
	doing     map[model.Effects][]*callgraph.Site
	runs      []bool // by block: no constant keeps it from running
	errorFree []bool // by block: it can be reached with no call having failed
}

// Returns lists a function's return instructions.
func (t *Tracer) Returns(fn *ir.Function) []*ir.Return { return t.indexOf(fn).returns }

// Deferred lists a function's defer statements.
func (t *Tracer) Deferred(fn *ir.Function) []*callgraph.Site { return t.indexOf(fn).deferred }

// CallsThat lists the calls of a function that may have one of some effects.
func (t *Tracer) CallsThat(fn *ir.Function, effects model.Effects) []*callgraph.Site {
	index := t.indexOf(fn)
	calls, known := index.doing[effects]
	if !known {
		calls = slices.DeleteFunc(slices.Clone(t.In(fn)), func(call *callgraph.Site) bool { return !t.Does(call).Meets(effects) })
		if index.doing == nil {
			index.doing = map[model.Effects][]*callgraph.Site{}
		}
		index.doing[effects] = calls
	}
	return calls
}

// usesOf returns the instructions that use a value, but for those in dead code.
func (t *Tracer) usesOf(v ir.Value) []ir.Instruction {
	return slices.DeleteFunc(slices.Clone(*v.Referrers()), func(use ir.Instruction) bool {
		return use.Block() == nil || !t.indexOf(use.Parent()).runs[use.Block().Index]
	})
}

// IsErrorFree reports whether a block can be reached with no call having failed.
func (t *Tracer) IsErrorFree(block *ir.BasicBlock) bool {
	return t.indexOf(block.Parent()).errorFree[block.Index]
}

func (t *Tracer) indexOf(fn *ir.Function) *funcIndex {
	l := t.indexes[fn]
	if l != nil {
		return l
	}
	l = &funcIndex{runs: make([]bool, len(fn.Blocks)), errorFree: make([]bool, len(fn.Blocks))}
	t.indexes[fn] = l
	for instruction := range buildir.Instructions(fn) {
		l.runs[instruction.Block().Index] = true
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
	l.markErrorFree(fn.Blocks[0])
	return l
}

func (l *funcIndex) markErrorFree(block *ir.BasicBlock) {
	if l.errorFree[block.Index] {
		return
	}
	l.errorFree[block.Index] = true
	next := block.Succs
	switch control := block.Control().(type) {
	case *ir.If:
		next = successors(control, withoutErrors(control.Cond))
	case *ir.ConstantSwitch:
		next = successors(control, withoutErrors(control.Tag))
	}
	for _, successor := range next {
		l.markErrorFree(successor)
	}
}

// withoutErrors returns the value of a condition, or of a part of one, where every error is nil.
func withoutErrors(v ir.Value) level {
	switch v := v.(type) {
	case *ir.BinOp:
		if IsZero(v.Y) {
			return compareWithZero(v.Op, withoutErrors(v.X))
		}
		if IsZero(v.X) && (v.Op == token.EQL || v.Op == token.NEQ) {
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

// Returned returns a result as the return statement gave it, before deferred calls could change it.
func Returned(ret *ir.Return, index int) ir.Value {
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
