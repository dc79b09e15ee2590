package cancelfix

import (
	"go/ast"
	"go/types"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/types/typeutil"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/flow"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/kube"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/naming"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/rewrite"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/source"
)

// Pass puts a context or stop channel in the place of an argument, and removes the local that
// this leaves unused. It makes no edit if it returns false.
func Pass(pass *analysis.Pass, fix *rewrite.Fix, arg ast.Expr, name naming.Name) bool {
	e := &editor{Fix: fix, pass: pass}
	text := name.Text
	switch wantsChannel, isContext := !e.isContext(arg), flow.KindOf(name.Var.Type()) == flow.Context; {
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
func DropUnused(pass *analysis.Pass, fix *rewrite.Fix, gone ast.Expr) bool {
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
		if v == nil || v.Kind() != types.LocalVar || rewrite.UsedElsewhere(e.pass, v, source.FileAt(e.pass, v.Pos()), gone) {
			continue
		}
		definition, value := naming.Definition(e.pass, v)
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

func (e *editor) role(value ast.Expr) kube.Role {
	if call, ok := ast.Unparen(value).(*ast.CallExpr); ok {
		if callee := typeutil.Callee(e.pass.TypesInfo, call); callee != nil {
			return kube.RoleOf(callee)
		}
	}
	return kube.NoRole
}

// isPlainRoot reports whether an expression makes an endless context or channel from nothing.
func (e *editor) isPlainRoot(value ast.Expr) bool {
	call, isCall := ast.Unparen(value).(*ast.CallExpr)
	if !isCall {
		return value == nil || naming.Denotes(e.pass, value) == nil && !e.isContext(value)
	}
	role := e.role(value)
	return types.ExprString(call.Fun) == "make" || len(call.Args) == 0 && (role == kube.RootContext || role == kube.SignalContext)
}

func (e *editor) isContext(value ast.Expr) bool {
	t := e.pass.TypesInfo.TypeOf(value)
	_, isChannel := t.Underlying().(*types.Chan)
	return !isChannel && t != types.Typ[types.UntypedNil]
}

// contextOf returns the context in ctx.Done(), or else the argument itself.
func (e *editor) contextOf(arg ast.Expr) ast.Expr {
	if call, ok := ast.Unparen(arg).(*ast.CallExpr); ok && e.role(arg) == kube.DoneChannel {
		if selector, ok := call.Fun.(*ast.SelectorExpr); ok {
			return selector.X
		}
	}
	return arg
}
