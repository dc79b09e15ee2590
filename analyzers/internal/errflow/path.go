package errflow

import (
	"go/token"
	"go/types"

	"honnef.co/go/tools/go/ir"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/buildir"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/callgraph"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
)

// A path runs one block from a state.
type path struct {
	*Tracer
	state
	origin  *callgraph.Site
	outcome Outcome
	next    []state
}

// run returns the instructions that it has executed.
func (p *path) run() []ir.Instruction {
	rest := p.block.Instrs[p.index:]
	for i, instruction := range rest {
		if p.retried != nil && p.retried.CallInstruction == instruction {
			return rest[:i]
		}
		mark := p.mark(instruction)
		if mark&Opaque == 0 {
			p.step(instruction)
		} else if p.anyTainted(instruction) { // the failure decides what it does
			p.escape(instruction)
		} else if v, ok := instruction.(ir.Value); ok && v.Type() == types.Typ[types.Bool] {
			p.bind(v, Value{level: nonzero})
		}
		if p.marks |= mark & (Proceeds | Commits); mark&Proceeds != 0 {
			p.outcome = p.outcome.with(Outcome{Step: instruction})
		}
	}
	return rest
}

func (p *path) escape(at ir.Instruction) {
	p.outcome = p.outcome.with(Outcome{Endings: Escapes, Witness: at})
}

func (p *path) step(instruction ir.Instruction) {
	if p.rulesOut(instruction) {
		return
	}
	switch instruction := instruction.(type) {
	case *ir.Phi, *ir.BlankStore, *ir.MakeClosure:
	case ir.CallInstruction:
		p.call(p.At(instruction))
	case *ir.RunDefers:
		p.runDefers()
	case *ir.Store:
		p.store(instruction, instruction.Addr, p.eval(instruction.Val))
	case *ir.MapUpdate:
		p.store(instruction, instruction.Map, Value{level: nonzero, tainted: p.anyTainted(instruction)})
	case *ir.Return:
		p.exit(instruction)
	case *ir.If, *ir.ConstantSwitch, *ir.Jump:
		p.branch(instruction)
	default:
		if p.ownEffects(instruction).Has(model.Mutates) && (p.diverged() || p.anyTainted(instruction)) {
			p.escape(instruction)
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
			p.bind(v, Value{tainted: p.anyTainted(v)})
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
		p.bind(v, Value{level: operand.level.not(), tainted: operand.tainted})
	case *ir.BinOp:
		p.compare(v)
	case *ir.CompositeValue:
		sum := Success
		for _, field := range v.Values {
			sum = sum.with(p.eval(field))
		}
		p.bind(v, sum)
	default:
		p.bind(v, Value{tainted: p.anyTainted(v.(ir.Instruction))})
	}
}

func (p *path) convert(to, from ir.Value) {
	known := p.eval(from)
	if model.IsError(to.Type()) && p.At(from) == nil {
		known.level = nonzero
	}
	p.bind(to, known)
}

func (p *path) compare(op *ir.BinOp) {
	x, y := p.eval(op.X), p.eval(op.Y)
	result := Value{tainted: x.tainted || y.tainted}
	if IsZero(op.Y) {
		result.level = compareWithZero(op.Op, x.level)
	} else if IsZero(op.X) && (op.Op == token.EQL || op.Op == token.NEQ) {
		result.level = compareWithZero(op.Op, y.level)
	}
	p.bind(op, result)
}

func (p *path) load(load *ir.Load) {
	cell := p.Variable(load.X)
	if content, ok := p.env[cell]; ok && p.cellOf(cell) == cell {
		p.bind(load, content)
	} else if p.eval(load.X).tainted {
		p.bind(load, unsure)
	} else {
		delete(p.env, load)
	}
}

func (p *path) store(at ir.Instruction, address ir.Value, v Value) {
	cell := p.cellOf(address)
	switch telling := v.tainted || p.diverged(); {
	case telling && p.isInStatus(address):
		p.inStatus = true
	case cell == nil:
		if telling {
			p.escape(at)
		}
	case cell == p.Variable(address) && isVariable(cell):
		v.tainted = telling
		p.assign(cell, v)
		for _, use := range *cell.Referrers() {
			if literal, ok := use.(*ir.Slice); ok && buildir.Precedes(literal, at) { // it is sliced first, and filled then
				p.bind(literal, v)
			}
		}
	default:
		content, ok := p.env[cell]
		if !ok {
			content = Success
		}
		v.tainted = v.tainted || p.diverged() && cell.(ir.Instruction).Block() != p.block
		p.assign(cell, content.with(v))
	}
}

func isVariable(cell ir.Value) bool {
	_, ok := cell.(*ir.Alloc)
	return ok
}

// assign keeps a variable's content only where it can bear on how the function ends.
func (p *path) assign(cell ir.Value, content Value) {
	held := cell.Type()
	if pointer, ok := held.(*types.Pointer); ok {
		held = pointer.Elem()
	}
	if array, ok := held.(*types.Array); ok {
		held = array.Elem()
	}
	if content.tainted || decides(held) {
		p.env[cell] = content
	} else {
		delete(p.env, cell)
	}
}

// decides reports whether values of the type commonly decide on an error or a requeue.
func decides(t types.Type) bool {
	return types.Identical(t, types.Typ[types.Bool]) || holdsErrors(t) || model.IsResult(t) || model.TypeSymbol(t) == "time.Duration"
}

func (p *path) bind(v ir.Value, known Value) {
	if known == p.assumed(v) {
		delete(p.env, v)
	} else {
		p.env[v] = known
	}
}

func (p *path) eval(v ir.Value) Value {
	if known, ok := p.env[p.Variable(v)]; ok {
		return known
	}
	return p.assumed(v)
}

// assumed is the value of what the path has not seen computed.
func (p *path) assumed(v ir.Value) Value {
	if _, constant := v.(ir.Constant); p.failing && !constant && holdsErrors(v.Type()) {
		return Value{level: nonzero}
	}
	return Value{level: p.prior(v)}
}

func (p *path) anyTainted(instruction ir.Instruction) bool {
	var room [4]*ir.Value
	for _, operand := range instruction.Operands(room[:0]) {
		if *operand != nil && p.env[p.Variable(*operand)].tainted {
			return true
		}
	}
	return false
}
