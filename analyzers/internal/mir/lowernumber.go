package mir

import (
	"go/ast"
	"go/token"
	"go/types"

	"honnef.co/go/tools/go/ir"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
)

// Numbers are followed only where they are asked for: in durations, backoffs and the bounds of loops.

func isNumber(t types.Type) bool {
	basic, ok := t.Underlying().(*types.Basic)
	return ok && basic.Info()&types.IsNumeric != 0
}

// number lowers a value that is a constant or a package variable, converted or not, or else is unknown.
func (l *lowerer) number(v ir.Value) *Node {
	if n := l.values[v]; n != nil {
		return n
	}
	switch v := v.(type) {
	case *ir.Convert:
		return l.number(v.X)
	case *ir.ChangeType:
		return l.number(v.X)
	case *ir.Load:
		if global, ok := v.X.(*ir.Global); ok {
			return l.typed(&Node{Op: Load, Args: []*Node{l.global(global)}}, v.Type(), v.Source())
		}
	}
	return l.valueOrUnknown(v)
}

func (l *lowerer) global(v *ir.Global) *Node {
	return l.typed(&Node{Op: Global, Name: model.SymbolOf(v.Object())}, v.Type(), v.Source())
}

func (l *lowerer) product(v *ir.BinOp) {
	if v.Op == token.MUL && l.types.of(v.Type()).name == model.Duration {
		l.define(v, &Node{Op: Product, Args: []*Node{l.number(v.X), l.number(v.Y)}})
	}
}

// rounds returns the limit of a loop that counts, as a list of one or none:
//
//	for i := 0; i < limit; i++ { … }
//	for range limit { … }
func (l *lowerer) rounds(head *ir.BasicBlock) []*Node {
	for _, block := range append([]*ir.BasicBlock{head}, head.Preds...) {
		branch, ok := block.Control().(*ir.If)
		if !ok || !head.Dominates(block) {
			continue
		}
		if test, ok := branch.Cond.(*ir.BinOp); ok && (test.Op == token.LSS || test.Op == token.LEQ) && test.X.Type() == types.Typ[types.Int] {
			if _, constant := test.Y.(*ir.Const); constant || isGlobalLoad(test.Y) {
				return []*Node{l.number(test.Y)}
			}
		}
	}
	return nil
}

func isGlobalLoad(v ir.Value) bool {
	load, ok := v.(*ir.Load)
	if ok {
		_, ok = load.X.(*ir.Global)
	}
	return ok
}

// sentinel keeps the mention of an error that the model knows, such as context.Canceled.
func (l *lowerer) sentinel(variable *ir.Global, syntax ast.Node) {
	if name := model.SymbolOf(variable.Object()); model.Of(name).Meets(model.Lifecycle) {
		l.add(&Node{Op: Global, Name: name, Effects: model.Of(name)}, syntax)
	}
}
