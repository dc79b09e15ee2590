package deletion

import (
	"fmt"
	"go/ast"
	"iter"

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

	next     int32 // where the caller goes on
	callback bool  // the caller handed it to a library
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
		f.callees[k] = &Frame{Func: called, Caller: Site{f, pc}, Own: own, next: next, callback: callback}
	}
	return f.callees[k]
}

// A Site is an instruction in one chain of calls. Each site that allocates has one cell.
type Site struct {
	Frame *Frame
	PC    int32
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
func (s Site) Where() string { return fmt.Sprintf("%s:%d", s.Frame.Func.File, s.Instr().Line) }

// Origin is empty for a site of the package under analysis. For another it is text, and the place.
func (s Site) Origin(text string) string {
	if s.Frame.Own {
		return ""
	}
	return " (" + text + " at " + s.Where() + ")"
}
