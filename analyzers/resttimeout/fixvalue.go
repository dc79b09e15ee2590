package resttimeout

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"time"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/edit"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/mir"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/restconfig"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/source"
)

// mostSeconds is the largest bare number that is taken for seconds. A larger one may mean milliseconds.
const mostSeconds = 999

const unknownUnit edit.Reason = "the number's unit is not clear"

// addUnit multiplies a bare number by a second, unless watchtimeout would report the result. Uses
// out of view can only gain: nanoseconds fail their every request.
func (c checker) addUnit(t restconfig.Timeout, value restconfig.Value, at ast.Node) edit.Result {
	if value.Duration*time.Second <= restconfig.LongestWatch && t.ReachesStream() {
		return edit.Withhold("so many seconds would cut the config's watches")
	}
	fix := edit.New(c.Pass.Pass, at)
	text, ok := c.inSeconds(fix, value, at)
	if !ok {
		return edit.Withhold(unknownUnit)
	}
	fix.Replace(at, text)
	return fix.Done("Multiply by time.Second")
}

func (c checker) inSeconds(fix *edit.Fix, value restconfig.Value, at ast.Node) (string, bool) {
	number, _ := at.(ast.Expr)
	call, _ := number.(*ast.CallExpr)
	converts := call != nil && c.TypesInfo.Types[call.Fun].IsType()
	if c.TypesInfo.Types[number].Value == nil && !converts || value.Duration > mostSeconds {
		return "", false
	}
	text := fix.Text(number)
	if sum, ok := number.(*ast.BinaryExpr); ok && sum.Op != token.MUL {
		text = "(" + text + ")"
	}
	return text + " * " + fix.Qualified(at.Pos(), "time", "Second"), true
}

// moveUp moves a late assignment, with its comments, ahead of the first client.
func (c checker) moveUp(t restconfig.Timeout, late restconfig.Late) edit.Result {
	switch {
	case !late.CanMove:
		return edit.Withhold("set earlier, the Timeout might cut a watch")
	case late.Site != t.Store:
		return edit.Withhold("the Timeout is set in another function")
	}
	assign, _ := c.g.Syntax(t.Store).(*ast.AssignStmt)
	if assign == nil || len(assign.Lhs) != 1 {
		return edit.Withhold("the statement does more than set the Timeout")
	}
	stmt, list := source.Statement(source.Path(c.Pass.Pass, assign))
	first := slices.IndexFunc(list, func(s ast.Stmt) bool {
		return slices.ContainsFunc(late.Builds, func(n *mir.Node) bool { return c.g.Here(n) && source.Contains(s, c.g.Syntax(n)) })
	})
	if stmt != assign || first < 0 || list[first].Pos() > assign.Pos() || !c.meansTheSame(assign, list[first:slices.Index(list, stmt)]) ||
		slices.ContainsFunc(late.Builds, func(n *mir.Node) bool { return !c.g.Here(n) || c.g.Syntax(n).Pos() < list[first].Pos() }) {
		return edit.Withhold("the assignment might mean something else ahead of the client")
	}
	fix := edit.New(c.Pass.Pass, assign)
	whole, value := fix.WithComments(assign), fix.Text(assign.Rhs[0])
	if i := slices.IndexFunc(t.Values, func(v restconfig.Value) bool { return c.isBare(v, assign) }); i >= 0 {
		var ok bool
		if value, ok = c.inSeconds(fix, t.Values[i], assign.Rhs[0]); !ok {
			return edit.Withhold(unknownUnit)
		}
	}
	fix.InsertBefore(list[first], fix.Text(edit.Span{From: whole.Pos(), To: assign.Rhs[0].Pos()})+value+fix.Text(edit.Span{From: assign.End(), To: whole.End()}))
	fix.Delete(whole)
	return fix.Done("Set Timeout before the client is built")
}

// meansTheSame reports whether an assignment can be made ahead of some statements: it calls
// nothing, and they neither declare its names nor touch what its value reads.
func (c checker) meansTheSame(assign *ast.AssignStmt, passed []ast.Stmt) bool {
	for n := range ast.Preorder(assign) {
		switch n := n.(type) {
		case *ast.CallExpr:
			if !c.TypesInfo.Types[n.Fun].IsType() {
				return false
			}
		case *ast.Ident:
			obj := c.TypesInfo.Uses[n]
			if obj != nil && obj.Parent() != nil && obj.Pkg() == c.Pkg && obj.Parent() != c.Pkg.Scope() && obj.Pos() >= passed[0].Pos() {
				return false
			}
			if _, varies := obj.(*types.Var); varies && c.mayChange(obj, passed, n.Pos() >= assign.Rhs[0].Pos()) {
				return false
			}
		}
	}
	return true
}

// mayChange reports whether statements assign to a variable or field, or, if any use counts, use it.
func (c checker) mayChange(v types.Object, stmts []ast.Stmt, anyUse bool) bool {
	return slices.ContainsFunc(stmts, func(stmt ast.Stmt) bool {
		for n := range ast.Preorder(stmt) {
			switch n := n.(type) {
			case *ast.Ident:
				if anyUse && c.TypesInfo.Uses[n] == v {
					return true
				}
			case *ast.AssignStmt:
				if slices.ContainsFunc(n.Lhs, func(target ast.Expr) bool { return c.names(target, v) }) {
					return true
				}
			}
		}
		return false
	})
}

func (c checker) names(e ast.Expr, v types.Object) bool {
	if selector, ok := e.(*ast.SelectorExpr); ok {
		e = selector.Sel
	}
	id, _ := e.(*ast.Ident)
	return c.TypesInfo.Uses[id] == v
}
