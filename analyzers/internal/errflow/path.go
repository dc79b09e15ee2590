package errflow

import (
	"go/token"
	"go/types"
	"strings"

	"honnef.co/go/tools/go/ir"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/buildir"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/callgraph"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
)

// A path runs one block from a state.
type path struct {
	*tracer
	state
	origin  *callgraph.Site
	outcome outcome
	next    []state
}

func (p *path) run() {
	for _, instruction := range p.block.Instrs[p.index:] {
		if p.retried != nil && p.retried.CallInstruction == instruction {
			return
		}
		if object, ok := p.removals[instruction]; ok {
			p.remove(instruction, object)
		} else {
			p.step(instruction)
		}
	}
}

func (p *path) step(instruction ir.Instruction) {
	switch instruction := instruction.(type) {
	case *ir.Phi, *ir.BlankStore, *ir.MakeClosure:
	case ir.CallInstruction:
		p.call(p.At(instruction))
	case *ir.RunDefers:
		p.runDefers()
	case *ir.Store:
		p.store(instruction.Addr, p.eval(instruction.Val))
	case *ir.MapUpdate:
		p.store(instruction.Map, value{level: set, due: p.anyDue(instruction)})
	case *ir.Return:
		p.exit(instruction)
	case *ir.If, *ir.ConstantSwitch, *ir.Jump:
		p.branch(instruction)
	default:
		if p.outlives(instruction) && (p.parted() || p.anyDue(instruction)) {
			p.outcome.endings |= escapes
		}
		if v, ok := instruction.(ir.Value); ok {
			p.compute(v)
		}
	}
}

func (p *path) compute(v ir.Value) {
	switch v := v.(type) {
	case *ir.Alloc, *ir.MakeMap, *ir.MakeSlice:
		delete(p.env, v)
	case *ir.Extract:
		if p.At(v) == nil {
			p.bind(v, value{due: p.anyDue(v)})
		}
	case *ir.Load:
		p.load(v)
	case *ir.MakeInterface:
		p.convert(v, v.X)
	case *ir.ChangeInterface:
		p.bind(v, p.eval(v.X))
	case *ir.ChangeType:
		p.bind(v, p.eval(v.X))
	case *ir.Slice:
		p.bind(v, p.eval(v.X))
	case *ir.UnOp:
		operand := p.eval(v.X)
		p.bind(v, value{level: operand.level.not(), due: operand.due})
	case *ir.BinOp:
		p.compare(v)
	case *ir.CompositeValue:
		sum := success
		for _, field := range v.Values {
			sum = sum.with(p.eval(field))
		}
		p.bind(v, sum)
	default:
		p.bind(v, value{due: p.anyDue(v.(ir.Instruction))})
	}
}

func (p *path) convert(to, from ir.Value) {
	known := p.eval(from)
	if model.IsError(to.Type()) && p.At(from) == nil {
		known.level = set
	}
	p.bind(to, known)
}

func (p *path) compare(op *ir.BinOp) {
	x, y := p.eval(op.X), p.eval(op.Y)
	result := value{due: x.due || y.due}
	if isZero(op.Y) {
		result.level = compareWithZero(op.Op, x.level)
	} else if isZero(op.X) && (op.Op == token.EQL || op.Op == token.NEQ) {
		result.level = compareWithZero(op.Op, y.level)
	}
	p.bind(op, result)
}

func (p *path) load(load *ir.Load) {
	cell := p.Variable(load.X)
	if content, ok := p.env[cell]; ok && p.cellOf(cell) == cell {
		p.bind(load, content)
	} else if p.eval(load.X).due {
		p.bind(load, unsure)
	} else {
		delete(p.env, load)
	}
}

func (p *path) store(address ir.Value, v value) {
	cell := p.cellOf(address)
	switch telling := v.due || p.parted(); {
	case telling && strings.Contains(p.PlaceOf(address).Path+".", ".Status."):
		p.noted = true
	case cell == nil:
		if telling {
			p.outcome.endings |= escapes
		}
	case cell == p.Variable(address) && isVariable(cell):
		v.due = telling
		p.assign(cell, v)
	default:
		content, ok := p.env[cell]
		if !ok {
			content = success
		}
		v.due = v.due || p.parted() && cell.(ir.Instruction).Block() != p.block
		p.assign(cell, content.with(v))
	}
}

func isVariable(cell ir.Value) bool {
	_, ok := cell.(*ir.Alloc)
	return ok
}

// assign keeps a variable's content only where it can bear on how the function ends.
func (p *path) assign(cell ir.Value, content value) {
	held := cell.Type()
	if pointer, ok := held.(*types.Pointer); ok {
		held = pointer.Elem()
	}
	if array, ok := held.(*types.Array); ok {
		held = array.Elem()
	}
	if content.due || decides(held) {
		p.env[cell] = content
	} else {
		delete(p.env, cell)
	}
}

// decides reports whether values of the type commonly decide on an error or a requeue.
func decides(t types.Type) bool {
	return types.Identical(t, types.Typ[types.Bool]) || holdsErrors(t) || model.IsResult(t) || model.TypeSymbol(t) == "time.Duration"
}

func (p *path) bind(v ir.Value, known value) {
	if known == p.assumed(v) {
		delete(p.env, v)
	} else {
		p.env[v] = known
	}
}

func (p *path) eval(v ir.Value) value {
	if known, ok := p.env[p.Variable(v)]; ok {
		return known
	}
	return p.assumed(v)
}

// assumed is the value of what the path has not seen computed.
func (p *path) assumed(v ir.Value) value {
	if _, constant := v.(ir.Constant); p.failing && !constant && holdsErrors(v.Type()) {
		return value{level: set}
	}
	return value{level: p.prior(v)}
}

func (p *path) anyDue(instruction ir.Instruction) bool {
	var room [4]*ir.Value
	for _, operand := range instruction.Operands(room[:0]) {
		if *operand != nil && p.env[p.Variable(*operand)].due {
			return true
		}
	}
	return false
}

func (p *path) remove(removal ir.Instruction, object buildir.Place) {
	if p.anyDue(removal) { // the failure decides which finalizers stay
		p.outcome.endings |= escapes
	}
	if call := p.At(removal); call != nil {
		p.stored = p.stored || call.Verb == model.Update && !object.IsElement()
		if removed := call.Value(); removed != nil && types.Identical(removed.Type(), types.Typ[types.Bool]) {
			p.bind(removed, value{level: set})
		}
	}
	if !object.IsElement() {
		p.release(removal)
	}
}

func (p *path) release(removal ir.Instruction) {
	p.removed = true
	p.outcome = p.outcome.with(outcome{endings: releases, removal: removal})
}
