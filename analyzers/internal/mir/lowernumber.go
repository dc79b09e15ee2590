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

// number lowers a value that is a constant or a package variable, converted or not, or else is
// unknown. A loop's counter stands for its limit.
func (l *lowerer) number(v ir.Value) *Node {
	if n := l.values[v]; n != nil {
		return n
	}
	switch v := v.(type) {
	case *ir.Convert:
		return l.number(v.X)
	case *ir.ChangeType:
		return l.number(v.X)
	case *ir.Phi:
		if counter, limit := counts(v.Block()); counter == v {
			return l.number(limit)
		}
	case *ir.BinOp:
		if _, constant := v.Y.(*ir.Const); constant && v.Op == token.ADD && isCounter(v.X) {
			return l.number(v.X)
		}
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

// rounds returns the limit of a loop that counts, as a list of one or none.
func (l *lowerer) rounds(head *ir.BasicBlock) []*Node {
	if _, limit := counts(head); limit != nil {
		return []*Node{l.number(limit)}
	}
	return nil
}

// counts returns the counter and the limit of the loop that a block is the head of, or nils:
//
//	for i := 0; i < limit; i++ { … }
//	for i := range limit { … }
func counts(head *ir.BasicBlock) (counter, limit ir.Value) {
	for _, block := range append([]*ir.BasicBlock{head}, head.Preds...) {
		branch, ok := block.Control().(*ir.If)
		if !ok || !head.Dominates(block) {
			continue
		}
		test, ok := branch.Cond.(*ir.BinOp)
		if !ok || test.Op != token.LSS && test.Op != token.LEQ {
			continue
		}
		counter = test.X
		if next, ok := counter.(*ir.BinOp); ok && next.Op == token.ADD {
			counter = next.X
		}
		_, constant := test.Y.(*ir.Const)
		if phi, ok := counter.(*ir.Phi); ok && phi.Block() == head && phi.Type() == types.Typ[types.Int] && (constant || isGlobalLoad(test.Y)) {
			return counter, test.Y
		}
	}
	return nil, nil
}

func isCounter(v ir.Value) bool {
	phi, ok := v.(*ir.Phi)
	if !ok {
		return false
	}
	counter, _ := counts(phi.Block())
	return counter == v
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
	if name := model.SymbolOf(variable.Object()); model.Of(name) != (model.Effects{}) {
		l.add(&Node{Op: Global, Name: name, Effects: model.Of(name)}, syntax)
	}
}
