package mir

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"
	"honnef.co/go/tools/go/ir"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/buildir"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/source"
)

// A lowerer turns the IR of one unit into nodes.
type lowerer struct {
	pass        *analysis.Pass
	unit        *Unit
	view        *View
	syntax      map[*Node]ast.Node
	types       sorter
	funcs       map[*ir.Function]*Func
	values      map[ir.Value]*Node
	files       []*token.File
	implements  map[model.Symbol][]model.Symbol
	noted       map[[2]model.Symbol]bool // the pairs in implements
	selected    *Node                    // the latest select
	callees     map[types.Object]Node    // see named
	lowered     map[ir.CallInstruction]*Node
	usesRuntime bool
	block       *Block // where nodes are added
}

// lower builds the body of the view's own unit.
func lower(pass *analysis.Pass, v *View) {
	unit := v.Unit
	l := &lowerer{
		pass: pass, unit: unit, view: v, syntax: v.syntax,
		types: newSorter(), funcs: map[*ir.Function]*Func{}, values: map[ir.Value]*Node{},
		implements: map[model.Symbol][]model.Symbol{}, noted: map[[2]model.Symbol]bool{}, callees: map[types.Object]Node{}, lowered: map[ir.CallInstruction]*Node{},
	}
	l.files = convert(pass.Files, func(f *ast.File) *token.File { return pass.Fset.File(f.FileStart) })
	l.usesRuntime = source.Imports(pass, func(path string) bool { return strings.HasPrefix(path, model.Runtime) })
	all := slices.DeleteFunc(slices.Clone(buildir.Of(pass).Funcs), func(fn *ir.Function) bool {
		return !isInitializer(fn) && buildir.Of(pass).InTests(fn) != unit.Test
	})
	funcs := make([]*Func, len(all))
	for i, fn := range all {
		funcs[i] = l.declare(fn, i)
	}
	for _, fn := range all {
		l.function(fn)
	}
	l.assertions(funcs[0])
	link(funcs)
	l.implementations(all)
	name := func(f *ast.File) string { return pass.Fset.Position(f.Package).Filename } // the user's, also under cgo
	files := convert(pass.Files, func(f *ast.File) string { return filepath.Base(name(f)) })
	unit.Dir = filepath.Dir(name(pass.Files[0]))
	unit.Body = &body{content: content{funcs: funcs, files: files, implements: l.implements}}
	v.lowered, v.funcs = l.lowered, l.funcs
}

// assertions keeps `var _ manager.Runnable = &T{}`, which the IR drops.
func (l *lowerer) assertions(initializer *Func) {
	l.block = initializer.Blocks[0]
	for _, init := range l.pass.TypesInfo.InitOrder {
		if model.Of(model.TypeSymbol(init.Lhs[0].Type())).Has(model.MakeRunnable) && source.InTestFile(l.pass.Fset, init.Rhs.Pos()) == l.unit.Test {
			concrete := model.TypeSymbol(l.pass.TypesInfo.TypeOf(init.Rhs))
			l.add(&Node{Op: Box, Effects: model.SetOf(model.MakeRunnable), Name: concrete, Methods: " Start ", Args: []*Node{nil}}, init.Rhs)
		}
	}
}

func isInitializer(fn *ir.Function) bool { return fn.Parent() == nil && fn.Object() == nil }

func (l *lowerer) declare(fn *ir.Function, number int) *Func {
	f := &Func{
		Name: model.SymbolOf(fn.Object()), Unit: l.unit, Parent: l.funcs[fn.Parent()],
		Variadic: fn.Signature.Variadic(), Method: fn.Signature.Recv() != nil, LoopBody: buildir.IsLoopBody(fn),
		Entry: model.EntryOf(fn.Name(), fn.Signature),
	}
	if f.Entry.Has(model.MakeRunnable) && !l.usesRuntime {
		f.Entry = model.Effects{} // too common a signature
	}
	l.unit.Effects = l.unit.Effects.With(f.Entry)
	f.Init = isInitializer(fn) || !f.Method && f.Name.Name() == "init"
	if f.Init || f.Parent != nil {
		kind := "func"
		if l.unit.Test {
			kind = "test"
		}
		f.Name = model.Symbol(fmt.Sprintf("%s.%s$%d", l.unit.Path, kind, number))
	}
	l.funcs[fn] = f
	return f
}

func (l *lowerer) function(fn *ir.Function) {
	f := l.funcs[fn]
	blocks, depth := order(fn)
	lowered := make([]*Block, len(fn.Blocks))
	for i, b := range blocks {
		lowered[b.Index] = &Block{Func: f, Index: i, InLoop: depth[b.Index] > 0}
		f.Blocks = append(f.Blocks, lowered[b.Index])
	}
	l.block = f.Blocks[0]
	f.Params = make([]*Node, len(fn.Params))
	for i, param := range fn.Params {
		if l.types.of(param.Type()).matters || types.Identical(param.Type(), types.Typ[types.Bool]) {
			f.Params[i] = l.define(param, &Node{Op: Param, Int: int64(i)})
			l.locate(f.Params[i], &ast.Ident{NamePos: param.Pos(), Name: param.Name()})
		}
	}
	for _, b := range blocks {
		l.block = lowered[b.Index]
		l.block.Succs = convert(buildir.Succs(b), func(succ *ir.BasicBlock) *Block { return lowered[succ.Index] })
		if slices.ContainsFunc(b.Preds, b.Dominates) {
			l.add(&Node{Op: Loop, Args: l.rounds(b)}, firstSyntax(b))
		}
		for _, instr := range b.Instrs {
			if !isInitializer(fn) || l.inUnit(instr) {
				l.instruction(instr)
			}
		}
	}
	for _, b := range blocks {
		l.connect(b, lowered)
	}
}

// firstSyntax returns some source of a block that is not a phi's, which may lie outside it.
func firstSyntax(b *ir.BasicBlock) ast.Node {
	for _, instr := range b.Instrs {
		if _, isPhi := instr.(*ir.Phi); !isPhi && instr.Source() != nil {
			return instr.Source()
		}
	}
	return nil
}

// inUnit sorts the initializer's instructions, which mix both units, by their file.
func (l *lowerer) inUnit(instr ir.Instruction) bool {
	pos := position(instr)
	return !pos.IsValid() || source.InTestFile(l.pass.Fset, pos) == l.unit.Test
}

func position(instr ir.Instruction) token.Pos {
	if instr.Pos().IsValid() {
		return instr.Pos()
	}
	for _, operand := range instr.Operands(nil) {
		switch v := (*operand).(type) {
		case *ir.Global:
			return v.Object().Pos()
		case ir.Instruction:
			return position(v)
		}
	}
	return token.NoPos
}

// connect fills in a block's predecessors and phis, which may name what was lowered after it.
func (l *lowerer) connect(b *ir.BasicBlock, lowered []*Block) {
	for i, pred := range b.Preds {
		if l.block = lowered[pred.Index]; l.block == nil || !slices.Contains(buildir.Succs(pred), b) {
			continue
		}
		lowered[b.Index].Preds = append(lowered[b.Index].Preds, l.block)
		for _, instr := range b.Instrs {
			phi, ok := instr.(*ir.Phi)
			if !ok {
				break
			}
			if n := l.values[phi]; n != nil {
				n.Args = append(n.Args, l.valueOrUnknown(phi.Edges[i]))
			}
		}
	}
}

// branch records what a block tests, with the true or non-nil successor first.
func (l *lowerer) branch(cond ir.Value) {
	tested, negated := cond, false
	if compare, ok := cond.(*ir.BinOp); ok {
		switch {
		case isNil(compare.Y):
			tested = compare.X
		case isNil(compare.X):
			tested = compare.Y
		}
		negated = tested != cond && compare.Op == token.EQL
	}
	if negated {
		slices.Reverse(l.block.Succs)
	}
	l.block.OnError = types.Identical(tested.Type(), errorType)
	l.block.Cond = l.value(tested)
	if ok, isExtract := cond.(*ir.Extract); isExtract && ok.Index == 1 {
		switch ok.Tuple.(type) {
		case *ir.Recv, *ir.Select:
			l.block.OnClose = true
		}
	}
}

// cases records which channel each successor handles, if the switch is that of a select.
func (l *lowerer) cases(choice *ir.ConstantSwitch) {
	index, ok := choice.Tag.(*ir.Extract)
	if !ok || index.Index != 0 {
		return
	}
	if _, selects := index.Tuple.(*ir.Select); !selects {
		return
	}
	l.block.Cases = convert(choice.Conds, func(state ir.Value) *Node {
		if i := state.(*ir.Const).Int64(); i >= 0 {
			return l.selected.Args[i]
		}
		return nil
	})
}

func isNil(v ir.Value) bool {
	constant, ok := v.(*ir.Const)
	return ok && constant.IsNil()
}

func (l *lowerer) add(n *Node, syntax ast.Node) *Node {
	n.Block = l.block
	l.block.Nodes = append(l.block.Nodes, n)
	l.unit.Effects = l.unit.Effects.With(l.view.MayDo(n))
	if n.Does(model.TakeWork) {
		n.Func().Entry = n.Func().Entry.With(model.SetOf(model.Reconciles))
	}
	if syntax != nil {
		l.locate(n, syntax)
	}
	return n
}

func (l *lowerer) locate(n *Node, syntax ast.Node) {
	l.syntax[n] = syntax
	pos := syntax.Pos()
	if file := l.pass.Fset.File(pos); file != nil {
		if i := slices.Index(l.files, file); i >= 0 {
			n.File, n.Line = uint16(i), int32(file.Line(pos))
		}
	}
}

func (l *lowerer) typed(n *Node, t types.Type, syntax ast.Node) *Node {
	sorted := l.types.of(t)
	n.Kind, n.Type = sorted.kind, sorted.name
	return l.add(n, syntax)
}

func (l *lowerer) define(v ir.Value, n *Node) *Node {
	l.values[v] = l.typed(n, v.Type(), v.Source())
	return n
}
