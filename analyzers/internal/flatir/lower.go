package flatir

import (
	"go/constant"
	"go/types"
	"slices"

	"honnef.co/go/tools/go/ir"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/buildir"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
)

// A lowerer turns one function's IR into flat code.
type lowerer struct {
	*Program
	f    *Func
	regs map[ir.Value]Reg
	from ir.Instruction
}

func (p *Program) lower(fn *ir.Function) *Func {
	f := &Func{
		Name: nameOf(fn), Package: p.view.Unit.Path, File: p.fset.PositionFor(fn.Pos(), false).Filename,
		Traits: p.traits[fn], Results: p.results(fn.Signature),
	}
	l := &lowerer{Program: p, f: f, regs: map[ir.Value]Reg{}}
	for _, param := range fn.Params {
		l.reg(param)
		f.Params = append(f.Params, p.typeOf(param.Type()))
	}
	for _, free := range fn.FreeVars {
		l.reg(free)
	}
	starts := make([]int32, len(fn.Blocks))
	for _, block := range reversePostorder(fn) {
		starts[block.Index] = int32(len(f.Code))
		for _, l.from = range block.Instrs {
			l.instruction(l.from)
		}
	}
	for i := range f.Code {
		for j, target := range f.Code[i].Targets {
			f.Code[i].Targets[j].PC = starts[target.PC]
		}
	}
	return f
}

// reversePostorder puts each block that can run behind all that lead to it, a loop's back edge apart.
func reversePostorder(fn *ir.Function) []*ir.BasicBlock {
	var order []*ir.BasicBlock
	seen := make([]bool, len(fn.Blocks))
	var visit func(*ir.BasicBlock)
	visit = func(block *ir.BasicBlock) {
		if seen[block.Index] {
			return
		}
		seen[block.Index] = true
		for _, succ := range slices.Backward(buildir.Succs(block)) {
			visit(succ)
		}
		order = append(order, block)
	}
	visit(fn.Blocks[0])
	slices.Reverse(order)
	return order
}

func (p *Program) results(signature *types.Signature) []Type {
	var results []Type
	for result := range signature.Results().Variables() {
		results = append(results, p.typeOf(result.Type()))
	}
	return results
}

func (l *lowerer) reg(v ir.Value) Reg {
	r, known := l.regs[v]
	if known || v == nil {
		return r
	}
	switch v := v.(type) {
	case *ir.Const:
		r = l.literal(v.Value)
	case *ir.AggregateConst:
		if !slices.ContainsFunc(v.Values, func(part ir.Value) bool { return !l.isZero(l.reg(part)) }) {
			r = l.constant(Const{Kind: Zero})
		}
	case *ir.Function:
		r = l.constant(Const{Kind: Function, Text: string(nameOf(v))})
	case ir.Instruction, *ir.Parameter, *ir.FreeVar:
		l.f.Regs++
		r = Reg(l.f.Regs)
	}
	l.regs[v] = r
	return r
}

func (l *lowerer) isZero(r Reg) bool { return r < 0 && l.f.Consts[-r-1].Kind == Zero }

func (l *lowerer) literal(value constant.Value) Reg {
	c := Const{Kind: Zero}
	switch {
	case value == nil:
	case value.Kind() == constant.Bool:
		if constant.BoolVal(value) {
			c.Kind = True
		}
	case value.Kind() == constant.String:
		const longestName = 317 // of a finalizer; anything longer is prose or a manifest
		if c.Text = constant.StringVal(value); len(c.Text) > longestName {
			return 0
		} else if c.Text != "" {
			c.Kind = String
		}
	case value.Kind() == constant.Int:
		if c.Int, _ = constant.Int64Val(value); c.Int != 0 {
			c.Kind = Int
		}
	default:
		return 0
	}
	return l.constant(c)
}

func (l *lowerer) constant(c Const) Reg {
	i := slices.Index(l.f.Consts, c)
	if i < 0 {
		i, l.f.Consts = len(l.f.Consts), append(l.f.Consts, c)
	}
	return Reg(-i - 1)
}

// emit adds an instruction, whose result is that of the one being lowered.
func (l *lowerer) emit(op Op, args ...ir.Value) *Instr {
	instr := Instr{Op: op, source: l.from}
	for _, arg := range args {
		instr.Args = append(instr.Args, l.reg(arg))
	}
	if v, ok := l.from.(ir.Value); ok {
		instr.Dst, instr.Type = l.reg(v), l.typeOf(v.Type())
	}
	if op > Derive && l.from.Pos().IsValid() {
		instr.Line = int32(l.from.Parent().Prog.Fset.PositionFor(l.from.Pos(), false).Line)
	}
	l.f.Code = append(l.f.Code, instr)
	return &l.f.Code[len(l.f.Code)-1]
}

func (l *lowerer) instruction(instruction ir.Instruction) {
	if l.edit(instruction) {
		return
	}
	switch v := instruction.(type) {
	case *ir.Phi, *ir.BlankStore:
	case *ir.Call:
		l.call(Call, v)
	case *ir.Defer:
		l.call(Defer, v)
	case *ir.RunDefers:
		l.emit(RunDefers)
	case *ir.Store:
		if !isLiteralArray(v.Addr) {
			l.emit(Store, v.Addr, v.Val)
		}
	case *ir.Return:
		l.emit(Return, v.Results...)
	case *ir.Panic, *ir.Unreachable:
		l.emit(Stop)
	case *ir.Jump, *ir.If, *ir.ConstantSwitch:
		l.branch(instruction)
	case *ir.Go, *ir.Send, *ir.MapUpdate, *ir.Select:
		l.emit(Escape, operands(instruction)...)
	case ir.Value:
		l.value(v)
	}
}

func operands(instruction ir.Instruction) []ir.Value {
	var values []ir.Value
	for _, operand := range instruction.Operands(nil) {
		values = append(values, *operand)
	}
	return values
}

// edit lowers a change of an object's finalizers, and reports whether that is all the instruction does.
func (l *lowerer) edit(instruction ir.Instruction) bool {
	e, ok := l.code.EditAt(instruction)
	if !ok {
		return false
	}
	instr := l.emit(Edit, e.Object, e.Name, e.List)
	if e.Adds {
		instr.N = int32(Adds)
	} else if e.Removes {
		instr.N = int32(Removes)
	}
	if call := l.code.CallAt(instruction); call != nil && call.Verb != model.None {
		if instr.Dst = 0; e.Object == call.Value() {
			instr.Args[0] = 0 // a patch by name
		}
		return false
	}
	return true
}

func (l *lowerer) branch(instruction ir.Instruction) {
	block := instruction.Block()
	succs := buildir.Succs(block)
	var instr *Instr
	switch test, isIf := instruction.(*ir.If); {
	case len(succs) < 2:
		instr = l.emit(Jump)
	case isIf:
		instr = l.emit(If, test.Cond)
	default:
		choice := instruction.(*ir.ConstantSwitch)
		instr = l.emit(Switch, append([]ir.Value{choice.Tag}, choice.Conds...)...)
		instr.N = int32(slices.Index(choice.Conds, nil))
	}
	for _, succ := range succs {
		target, edge := Target{PC: int32(succ.Index)}, slices.Index(succ.Preds, block)
		for _, first := range succ.Instrs {
			if phi, ok := first.(*ir.Phi); ok {
				target.Dst, target.Src = append(target.Dst, l.reg(phi)), append(target.Src, l.reg(phi.Edges[edge]))
			}
		}
		instr.Targets = append(instr.Targets, target)
	}
}
