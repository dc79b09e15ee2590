package harmless

import (
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/edit"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/source"
)

// NilChecks returns the condition under which a statement ahead of another can use a name such as
// r.cancel: "r != nil && r.cancel != nil". It holds the checks that the code makes elsewhere, of the
// name in the whole package and of its holder in the function, and not those that are in force there.
// With mayBeNil the name is checked even if nothing else does.
func NilChecks(pass *analysis.Pass, name edit.Name, at ast.Stmt, mayBeNil bool) string {
	path := source.Path(pass, at)
	_, body := source.Func(path)
	checked := map[string]bool{}
	for cond, holds := range source.Conditions(path) {
		if x, isNil := source.NilTest(pass, cond); x != nil && holds != isNil {
			checked[types.ExprString(x)] = true
		}
	}
	var checks []string
	if holder, _, isField := strings.Cut(name.Text, "."); isField && !checked[holder] {
		v, _ := edit.Lookup(pass, at.Pos(), holder).(*types.Var)
		if slices.ContainsFunc(nilTests(pass)[v], func(test ast.Node) bool { return source.Contains(body, test) }) {
			checks = append(checks, holder+" != nil")
		}
	}
	if !checked[name.Text] && (mayBeNil || len(nilTests(pass)[name.Var.Origin()]) > 0) {
		checks = append(checks, name.Text+" != nil")
	}
	return strings.Join(checks, " && ")
}

// UnderNilChecks returns a statement under the condition that NilChecks gives.
func UnderNilChecks(checks, statement string) string {
	if checks == "" {
		return statement
	}
	return "if " + checks + " {\n\t" + statement + "\n}"
}

// nilTests returns the comparisons of a variable or field with nil. Those in tests count only for what the tests declare.
func nilTests(pass *analysis.Pass) map[*types.Var][]ast.Node {
	type question struct{}
	return source.Remembered(pass, question{}, func() map[*types.Var][]ast.Node {
		tests := map[*types.Var][]ast.Node{}
		for _, file := range pass.Files {
			for n := range ast.Preorder(file) {
				x, _ := source.NilTest(pass, n)
				if v := source.PlaceOf(pass, x); v != nil && source.InTestFile(pass.Fset, v.Pos()) == source.InTestFile(pass.Fset, n.Pos()) {
					tests[v.Origin()] = append(tests[v.Origin()], n)
				}
			}
		}
		return tests
	})
}
