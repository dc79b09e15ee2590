package errfix

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/types/typeutil"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/edit"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/source"
)

// CanReturnEarly reports whether the function around a node ends in an error result, and has no
// later Unlock or the like that a return at the node would skip.
func CanReturnEarly(pass *analysis.Pass, at ast.Node) bool {
	signature, body := source.Func(source.Path(pass, at))
	if signature == nil || signature.Results.NumFields() == 0 {
		return false
	}
	last := pass.TypesInfo.TypeOf(signature.Results.List[len(signature.Results.List)-1].Type)
	return types.Identical(last, types.Universe.Lookup("error").Type()) && lastRelease(pass, body) < at.End()
}

// lastRelease returns where the last Unlock or the like in a function stands, if it has one.
func lastRelease(pass *analysis.Pass, body *ast.BlockStmt) token.Pos {
	type question struct{ *ast.BlockStmt }
	return source.Remembered(pass, question{body}, func() (last token.Pos) {
		for n := range ast.Preorder(body) {
			if stmt, ok := n.(*ast.ExprStmt); ok {
				if call, ok := stmt.X.(*ast.CallExpr); ok && model.ReleasesHold(model.SymbolOf(typeutil.Callee(pass.TypesInfo, call))) {
					last = n.Pos()
				}
			}
		}
		return last
	})
}

// Returning spells a return of err from the function around a node, with zeros for the other
// results. It fails if one of their types is hidden at the position.
func Returning(pass *analysis.Pass, fix *edit.Fix, within ast.Node, at token.Pos, err string) (string, bool) {
	signature, _ := source.Func(source.Path(pass, within))
	var results []string
	ok := true
	for _, field := range signature.Results.List {
		spelt := fix.Text(field.Type)
		text := zero(pass.TypesInfo.TypeOf(field.Type), spelt)
		ok = ok && (!strings.Contains(text, spelt) || isVisible(pass, field.Type, at))
		results = append(results, slices.Repeat([]string{text}, max(len(field.Names), 1))...)
	}
	results[len(results)-1] = err
	return "return " + strings.Join(results, ", "), ok
}

func isVisible(pass *analysis.Pass, spelling ast.Expr, at token.Pos) bool {
	return !contains(spelling, func(n ast.Node) bool {
		id, ok := n.(*ast.Ident)
		if !ok {
			return false
		}
		meant := pass.TypesInfo.Uses[id]
		return edit.Lookup(pass, id.Pos(), id.Name) == meant && edit.Lookup(pass, at, id.Name) != meant
	})
}

func zero(t types.Type, spelt string) string {
	if _, generic := t.(*types.TypeParam); generic {
		return "*new(" + spelt + ")"
	}
	switch t := t.Underlying().(type) {
	case *types.Struct, *types.Array:
		return spelt + "{}"
	case *types.Basic:
		switch {
		case t.Info()&types.IsBoolean != 0:
			return "false"
		case t.Info()&types.IsString != 0:
			return `""`
		case t.Info()&types.IsNumeric != 0:
			return "0"
		}
	}
	return "nil"
}
