package edit_test

import (
	"go/ast"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/go/analysis"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/edit"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/enginetest"
)

const program = `
-- m.go --
package m

import "os"

// F exits.
func F(taken int) {
	// why
	os.Exit(taken) // last
}
-- soak.go --
//go:build soak

package m

import clock "time"

var stop, time = clock.Now(), 1
-- m_test.go --
package m

func halt() {}
`

func TestFix(t *testing.T) {
	declare := func(wishes ...string) func(*edit.Fix, *ast.FuncDecl) {
		return func(f *edit.Fix, fn *ast.FuncDecl) {
			f.InsertBefore(fn, "var "+f.FreshName(fn.Pos(), wishes...)+" int\n")
		}
	}
	for name, c := range map[string]struct {
		edit       func(*edit.Fix, *ast.FuncDecl)
		want, lost string
	}{
		"a name under another tag":    {edit: declare("stop"), want: "var stop2 int\n\n// F exits."},
		"an import under another tag": {edit: declare("clock", "free"), want: "var free int"},
		"a name in the tests":         {edit: declare("halt"), want: "var halt2 int"},
		"a name further in":           {edit: declare("taken"), want: "var taken2 int"},
		"a local may reuse a tag's name": {want: "\tstop := 1\n\t// why", edit: func(f *edit.Fix, fn *ast.FuncDecl) {
			f.InsertBefore(fn.Body.List[0], f.FreshName(fn.Body.List[0].Pos(), "stop")+" := 1")
		}},
		"a new import avoids a tag's name": {want: "\ttime2.Sleep(1)", edit: func(f *edit.Fix, fn *ast.FuncDecl) {
			f.InsertAfter(fn.Body.List[0], f.Qualified(fn.Body.Rbrace, "time", "Sleep")+"(1)")
		}},
		"an orphaned import goes": {want: "panic(1) // last", lost: `"os"`, edit: func(f *edit.Fix, fn *ast.FuncDecl) {
			f.Replace(fn.Body.List[0], "panic(1)")
		}},
		"what does not parse is withheld": {want: string(edit.UnknownShape), edit: func(f *edit.Fix, fn *ast.FuncDecl) {
			f.Replace(fn.Body.List[0], "if {")
		}},
	} {
		t.Run(name, func(t *testing.T) {
			results := outcomes(t, c.edit)
			if len(results) != 1 || !strings.Contains(results[0], c.want) || c.lost != "" && strings.Contains(results[0], c.lost) {
				t.Errorf("want one outcome, with %q and without %q; got\n%s", c.want, c.lost, strings.Join(results, "\n---\n"))
			}
		})
	}
}

// outcomes returns what an edit of F makes of m.go, or why it is withheld, in the variants of the package.
func outcomes(t *testing.T, change func(*edit.Fix, *ast.FuncDecl)) (all []string) {
	enginetest.Run(t, program, func(pass *analysis.Pass) {
		fn := pass.Files[0].Decls[1].(*ast.FuncDecl)
		fix := edit.New(pass, fn)
		change(fix, fn)
		result := fix.Done("")
		text := string(result.Withheld)
		if result.Fix != nil {
			file := pass.Fset.File(fn.Pos())
			text = fix.Text(edit.Span{From: file.Pos(0), To: file.Pos(file.Size())})
			for _, e := range slices.Backward(result.Fix.TextEdits) {
				text = text[:file.Offset(e.Pos)] + string(e.NewText) + text[file.Offset(e.End):]
			}
		}
		all = append(all, text)
	})
	return slices.Compact(all)
}
