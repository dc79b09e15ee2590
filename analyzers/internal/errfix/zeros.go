package errfix

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/edit"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/source"
)

// Returning spells a return of err from the function around a node, with zeros for the other
// results. It fails if one of their types is hidden at the position.
func Returning(pass *analysis.Pass, fix *edit.Fix, within ast.Node, at token.Pos, err string) (string, bool) {
	signature, _ := source.Func(source.Path(pass, within))
	if signature.Results.NumFields() == 0 { // the fix adds one
		return "return " + err, true
	}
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
