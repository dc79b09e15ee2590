package cancelfix

import (
	"go/ast"
	"go/types"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/types/typeutil"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/edit"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/mir"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/source"
)

// Pass puts a context or stop channel in the place of an argument, and removes the local that
// this leaves unused. It makes no edit if it returns false.
func Pass(pass *analysis.Pass, fix *edit.Fix, arg ast.Expr, name edit.Name) bool {
	e := &editor{Fix: fix, pass: pass}
	text := name.Text
	switch wantsChannel, isContext := !e.isContext(arg), mir.KindOf(name.Var.Type()) == mir.Context; {
	case wantsChannel && isContext:
		text += ".Done()"
	case !wantsChannel && !isContext:
		return false
	}
	if !e.dropUnused(arg) {
		return false
	}
	e.Replace(arg, text)
	return true
}

// DropUnused removes the definitions of the locals that only an expression uses. It makes no edit
// and returns false unless all can go.
func DropUnused(pass *analysis.Pass, fix *edit.Fix, gone ast.Expr) bool {
	return (&editor{Fix: fix, pass: pass}).dropUnused(gone)
}

func (e *editor) dropUnused(gone ast.Expr) bool {
	if e.HasComments(gone) {
		return false
	}
	var definitions []ast.Stmt
	for n := range ast.Preorder(gone) {
		id, _ := n.(*ast.Ident)
		v, _ := e.pass.TypesInfo.Uses[id].(*types.Var)
		if v == nil || v.Kind() != types.LocalVar || edit.UsedElsewhere(e.pass, v, source.FileAt(e.pass, v.Pos()), gone) {
			continue
		}
		definition, value := source.Definition(e.pass, v)
		if definition == nil || !e.isPlainRoot(value) {
			return false
		}
		definitions = append(definitions, definition)
	}
	for _, definition := range definitions {
		e.Delete(definition)
	}
	return true
}

func (e *editor) effects(value ast.Expr) model.Effects {
	if call, ok := ast.Unparen(value).(*ast.CallExpr); ok {
		if callee := typeutil.Callee(e.pass.TypesInfo, call); callee != nil {
			return model.OfFunc(callee)
		}
	}
	return model.Effects{}
}

// isPlainRoot reports whether an expression makes an endless context or channel from nothing.
func (e *editor) isPlainRoot(value ast.Expr) bool {
	call, isCall := ast.Unparen(value).(*ast.CallExpr)
	if !isCall {
		return value == nil || source.Denotes(e.pass, value) == nil && !e.isContext(value)
	}
	return types.ExprString(call.Fun) == "make" || len(call.Args) == 0 && e.effects(value).Has(model.RootContext, model.SignalContext)
}

func (e *editor) isContext(value ast.Expr) bool {
	t := e.pass.TypesInfo.TypeOf(value)
	_, isChannel := t.Underlying().(*types.Chan)
	return !isChannel && t != types.Typ[types.UntypedNil]
}

// contextOf returns the context in ctx.Done(), or else the argument itself.
func (e *editor) contextOf(arg ast.Expr) ast.Expr {
	if call, ok := ast.Unparen(arg).(*ast.CallExpr); ok && e.effects(arg).Has(model.DoneChannel) {
		if selector, ok := call.Fun.(*ast.SelectorExpr); ok {
			return selector.X
		}
	}
	return arg
}
