package harmless

import (
	"go/ast"
	"go/types"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/callgraph"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/ctxflow"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/mir"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/source"
)

// mayBeOneCallers reports whether the context comes from callers that are not in view, to a function
// that serves many of them: it answers a question, handles a request, or starts the work on first use.
func mayBeOneCallers(pass *analysis.Pass, g *callgraph.Graph, ancestry ctxflow.Ancestry, start *mir.Node) bool {
	return slices.ContainsFunc(ancestry.Roots, func(root *mir.Node) bool {
		if root.Op != mir.Param || g.EntryRole(root.Func())&callgraph.Runs != 0 || !ctxflow.GetsSignals(root.Unit()) {
			return false
		}
		for lead := range g.Outward(start) {
			if g.Effects(lead).Has(model.CallOnce) || g.Syntax(lead) != nil && startsLazily(pass, g.Syntax(lead)) {
				return true
			}
		}
		return g.Syntax(root) != nil && servesOneCall(pass, g.Syntax(root), root.Func().Method)
	})
}

// servesOneCall reports whether the function of a parameter takes a request, or is a method that returns data.
func servesOneCall(pass *analysis.Pass, param ast.Node, isMethod bool) bool {
	signature, _ := source.Func(source.Path(pass, param))
	has := func(fields *ast.FieldList, wanted func(types.Type) bool) bool {
		return fields != nil && slices.ContainsFunc(fields.List, func(field *ast.Field) bool { return wanted(pass.TypesInfo.TypeOf(field.Type)) })
	}
	return has(signature.Params, model.IsRequest) || isMethod && has(signature.Results, func(t types.Type) bool { return !model.IsError(t) })
}

// startsLazily reports whether the function around a call reads a field or package variable ahead
// of it, and also sets it:
//
//	if !c.started { c.started = true; call }
//	if _, ok := c.byKind[kind]; ok { return }; call; c.byKind[kind] = informer
func startsLazily(pass *analysis.Pass, call ast.Node) bool {
	_, body := source.Func(source.Path(pass, call))
	if body == nil {
		return false
	}
	firstRead, set := map[*types.Var]bool{}, map[*types.Var]bool{}
	for n := range ast.Preorder(body) {
		switch n := n.(type) {
		case *ast.AssignStmt:
			for _, target := range n.Lhs {
				set[stateIn(pass, target)] = true
			}
		case *ast.SelectorExpr:
			if model.SetsAtomically(model.SymbolOf(pass.TypesInfo.Uses[n.Sel])) && n.Pos() < call.Pos() {
				return true
			}
		case *ast.Ident:
			if v := stateIn(pass, n); v != nil && !set[v] && n.Pos() < call.Pos() {
				firstRead[v] = true
			}
		}
	}
	for v := range firstRead {
		if set[v] {
			return true
		}
	}
	return false
}

// stateIn returns the field or package variable that an expression names or indexes, or nil.
func stateIn(pass *analysis.Pass, e ast.Expr) *types.Var {
	switch e := e.(type) {
	case *ast.IndexExpr:
		return stateIn(pass, e.X)
	case *ast.SelectorExpr:
		return stateIn(pass, e.Sel)
	case *ast.Ident:
		if v := source.Denotes(pass, e); v != nil && (v.IsField() || v.Kind() == types.PackageVar) {
			return v
		}
	}
	return nil
}
