package flatir

import (
	"slices"

	"honnef.co/go/tools/go/ir"
)

// maxExits bounds the return statements of a function that each run its deferred calls on their own. Where
// there are more, all jump to one epilogue, so that a deferred status update is executed once.
const maxExits = 8

// An epilogue runs the deferred calls and returns, for all of a function's return statements.
type epilogue struct {
	exits   map[ir.Instruction]*ir.Return // by the instruction that runs the deferred calls
	first   []ir.Instruction              // from there on, in the first of them
	results []Reg                         // zero for a named result that is loaded behind the deferred calls
}

// epilogueOf returns nil if the function has few exits, or if they differ in more than the values that they return.
func (l *lowerer) epilogueOf(blocks []*ir.BasicBlock) *epilogue {
	e := &epilogue{exits: map[ir.Instruction]*ir.Return{}}
	for _, block := range blocks {
		at := slices.IndexFunc(block.Instrs, func(i ir.Instruction) bool { _, ok := i.(*ir.RunDefers); return ok })
		if at < 0 {
			continue
		}
		rest := block.Instrs[at:]
		if e.first == nil {
			e.first = rest
		}
		ret, ok := block.Control().(*ir.Return)
		if !ok || !slices.EqualFunc(rest[1:len(rest)-1], e.first[1:len(e.first)-1], loadsSameVariable) {
			return nil
		}
		e.exits[rest[0]] = ret
	}
	if len(e.exits) <= maxExits {
		return nil
	}
	for _, result := range e.exits[e.first[0]].Results {
		var r Reg
		if load, ok := result.(*ir.Load); !ok || !slices.Contains(e.first, ir.Instruction(load)) {
			l.f.Regs++
			r = Reg(l.f.Regs)
		}
		e.results = append(e.results, r)
	}
	return e
}

func loadsSameVariable(a, b ir.Instruction) bool {
	one, ok := a.(*ir.Load)
	other, both := b.(*ir.Load)
	return ok && both && one.X == other.X
}

// leave jumps to the epilogue, which is the block with the given index, with a return statement's values.
func (l *lowerer) leave(e *epilogue, ret *ir.Return, index int) {
	target := Target{PC: int32(index)}
	for i, r := range e.results {
		if r != 0 {
			target.Dst, target.Src = append(target.Dst, r), append(target.Src, l.reg(ret.Results[i]))
		}
	}
	l.emit(Jump).Targets = []Target{target}
}

func (l *lowerer) emitEpilogue(e *epilogue) {
	for _, l.from = range e.first {
		l.instruction(l.from)
	}
	ret := l.f.Code[len(l.f.Code)-1]
	for i, r := range e.results {
		if r != 0 {
			ret.Args[i] = r
		}
	}
}
