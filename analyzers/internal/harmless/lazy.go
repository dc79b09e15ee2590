package harmless

import (
	"go/ast"
	"go/types"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/mir"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/source"
)

// isLazy reports whether its function reaches a node only while some lasting state says so:
//
//	if cfg == nil { n }
//	if started.Swap(true) { return }; n
//	if env, ok := pool[name]; ok { return env }; n
func isLazy(pass *analysis.Pass, n ast.Node) bool {
	if n == nil {
		return false
	}
	path := source.Path(pass, n)
	_, body := source.Func(path)
	if body == nil {
		return false
	}
	state := lastingState{pass, body, map[*types.Var]bool{}}
	for i := 1; path[i-1] != body && i < len(path); i++ {
		if slices.ContainsFunc(conditionsOf(path[i]), func(e ast.Node) bool { return !source.Contains(e, n) && state.isReadBy(e) }) &&
			!isHeaderOf(path[i], path[i-1]) {
			return true
		}
		for _, earlier := range source.Statements(path[i]) {
			if earlier.End() <= n.Pos() && source.MayReturn(earlier) && slices.ContainsFunc(conditionsOf(earlier), state.isReadBy) {
				return true
			}
		}
	}
	return false
}

func isHeaderOf(stmt, child ast.Node) bool {
	branch, ok := stmt.(*ast.IfStmt)
	return ok && (child == branch.Init || child == branch.Cond)
}

// conditionsOf returns what a branching statement tests.
func conditionsOf(n ast.Node) (tested []ast.Node) {
	switch n := n.(type) {
	case *ast.IfStmt:
		return append(conditionsOf(n.Else), n.Cond)
	case *ast.SwitchStmt:
		if n.Tag != nil {
			return []ast.Node{n.Tag}
		}
		for _, clause := range n.Body.List {
			for _, e := range clause.(*ast.CaseClause).List {
				tested = append(tested, e)
			}
		}
	case *ast.SelectStmt:
		for _, clause := range n.Body.List {
			if comm := clause.(*ast.CommClause).Comm; comm != nil {
				tested = append(tested, comm)
			}
		}
	}
	return tested
}

// lastingState tells whether an expression reads what an earlier call of a function may have changed.
type lastingState struct {
	pass *analysis.Pass
	body *ast.BlockStmt
	seen map[*types.Var]bool
}

func (s lastingState) isReadBy(e ast.Node) bool {
	for n := range ast.Preorder(e) {
		id, _ := n.(*ast.Ident)
		switch obj := s.pass.TypesInfo.Uses[id].(type) {
		case *types.Func:
			if obj.Pkg() == s.pass.Pkg {
				return true
			}
		case *types.Var:
			if s.lasts(obj) {
				return true
			}
		}
	}
	return false
}

func (s lastingState) lasts(v *types.Var) bool {
	if s.seen[v] || types.Identical(v.Type(), types.Universe.Lookup("error").Type()) {
		return false
	}
	if s.seen[v] = true; v.IsField() || v.Pos() < s.body.Pos() || v.Pos() > s.body.End() {
		return model.TypeSymbol(v.Type()).Under("sync") || mir.KindOf(v.Type()) == mir.Chan || source.IsChanged(s.pass, v)
	}
	for n := range ast.Preorder(s.body) {
		assign, ok := n.(*ast.AssignStmt)
		if ok && slices.ContainsFunc(assign.Lhs, func(e ast.Expr) bool { return source.Denotes(s.pass, e) == v }) &&
			slices.ContainsFunc(assign.Rhs, func(e ast.Expr) bool { return s.isReadBy(e) }) {
			return true
		}
	}
	return false
}
