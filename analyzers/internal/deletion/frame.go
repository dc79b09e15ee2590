package deletion

import (
	"fmt"
	"go/ast"
	"iter"
	"path/filepath"
	"slices"

	"honnef.co/go/tools/go/ir"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/buildir"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/flatir"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/source"
)

// A Frame is a function in one chain of calls. The graphs of one entry share their frames.
type Frame struct {
	Func   *flatir.Func
	Caller Site // zero for the entry
	Own    bool // the function is of the package under analysis

	next     int32   // where the caller goes on
	callback bool    // the caller handed it to a library
	order    []int32 // the next of each frame on the way here
	callees  map[calleeKey]*Frame
}

type calleeKey struct {
	pc, next int32
	f        *flatir.Func
}

func (f *Frame) callee(pc, next int32, called *flatir.Func, callback, own bool) *Frame {
	k := calleeKey{pc, next, called}
	if f.callees[k] == nil {
		if f.callees == nil {
			f.callees = map[calleeKey]*Frame{}
		}
		f.callees[k] = &Frame{Func: called, Caller: Site{f, pc}, Own: own, next: next, callback: callback, order: append(slices.Clip(f.order), next)}
	}
	return f.callees[k]
}

// A Site is an instruction in one chain of calls. Each site that allocates has one cell.
type Site struct {
	Frame *Frame
	PC    int32
}

// precedes reports whether a site comes first in the order in which code runs when no loop repeats.
func (s Site) precedes(other Site) bool {
	place := func(s Site, depth int) int32 {
		if depth < len(s.Frame.order) {
			return 2*s.Frame.order[depth] - 1
		}
		return 2 * s.PC
	}
	for depth := range min(len(s.Frame.order), len(other.Frame.order)) + 1 {
		if a, b := place(s, depth), place(other, depth); a != b {
			return a < b
		}
	}
	return false
}

// Instr returns the instruction.
func (s Site) Instr() *flatir.Instr { return &s.Frame.Func.Code[s.PC] }

// Outward yields the site, and then the calls that lead to it.
func (s Site) Outward() iter.Seq[Site] {
	return func(yield func(Site) bool) {
		for ; s.Frame != nil && yield(s); s = s.Frame.Caller {
		}
	}
}

// In returns the instruction of a frame during which the site runs. It is zero if there is none.
func (s Site) In(frame *Frame) Site {
	for outer := range s.Outward() {
		if outer.Frame == frame {
			return outer
		}
	}
	return Site{}
}

// Beside returns the site, or the call that leads to it, in the innermost frame that also leads to other.
func (s Site) Beside(other Site) Site {
	for outer := range s.Outward() {
		if other.In(outer.Frame).Frame != nil {
			return outer
		}
	}
	return Site{}
}

// Deciding returns the innermost function around the site that has a branch.
func (s Site) Deciding() *flatir.Func {
	for s.Frame.Caller.Frame != nil && !slices.ContainsFunc(s.Frame.Func.Code, func(i flatir.Instr) bool { return len(i.Targets) > 1 }) {
		s = s.Frame.Caller
	}
	return s.Frame.Func
}

// Here returns the site, or else the call by which the package under analysis leads to it.
func (s Site) Here() Site {
	for !s.Frame.Own {
		s = s.Frame.Caller
	}
	return s
}

// Syntax returns the source of the site, or of that call. For a branch it is the condition.
func (s Site) Syntax() ast.Node {
	instruction := s.Here().Instr().Source()
	switch instruction := instruction.(type) {
	case ir.CallInstruction:
		if call := buildir.CallExpr(instruction); call != nil {
			return call
		}
	case *ir.If:
		if cond, ok := instruction.Cond.(ir.Instruction); ok && cond.Block() == instruction.Block() && cond.Source() != nil {
			if within := instruction.Source(); within == nil || source.Contains(within, cond.Source()) {
				return cond.Source()
			}
		}
	}
	if syntax := instruction.Source(); syntax != nil {
		return syntax
	}
	return instruction.Parent().Source()
}

// Where names the site for a message, as "x.go:31", in any package.
func (s Site) Where() string {
	return fmt.Sprintf("%s:%d", filepath.Base(s.Frame.Func.File), s.Instr().Line)
}

// Origins returns the site as the origin of a finding.
func (s Site) Origins() []source.Origin { return []source.Origin{s.Frame.Func.Origin(s.Instr())} }
