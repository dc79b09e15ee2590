package joined

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/go/analysis"
)

const source = `package p

import (
	"os"
	"time"
)

func f() {
	os.Exit(1)
	os.Exit(2)
	time.Sleep(3)
	print(4)
}
`

// replace is a fix: pairs of old and new text.
type replace []string

// fixed runs a rule for each fix, and applies what is reported as golangci-lint does. It also
// counts the findings that are left without a fix.
func fixed(t *testing.T, src string, fixes ...replace) (result string, left int) {
	t.Helper()
	pass := &analysis.Pass{Fset: token.NewFileSet(), Pkg: types.NewPackage("p", "p")}
	pass.Pkg.SetImports([]*types.Package{types.NewPackage("os", "os"), types.NewPackage("time", "time")})
	pass.ReadFile = func(string) ([]byte, error) { return []byte(src), nil }
	file, err := parser.ParseFile(pass.Fset, "p.go", src, parser.SkipObjectResolution)
	if err != nil {
		t.Fatal(err)
	}
	var edits []analysis.TextEdit
	pass.Report = func(d analysis.Diagnostic) {
		if d.SuggestedFixes == nil {
			left++
		} else {
			edits = append(edits, d.SuggestedFixes[0].TextEdits...)
		}
	}
	var rules []*analysis.Analyzer
	for _, pairs := range fixes {
		rules = append(rules, ruleThat(pairs, file, src))
	}
	if _, err := Analyzer(rules).Run(pass); err != nil {
		t.Fatal(err)
	}
	slices.SortFunc(edits, func(a, b analysis.TextEdit) int { return int(b.Pos - a.Pos) })
	for _, e := range slices.CompactFunc(edits, func(a, b analysis.TextEdit) bool { return a.Pos == b.Pos && slices.Equal(a.NewText, b.NewText) }) {
		src = src[:e.Pos-file.FileStart] + string(e.NewText) + src[e.End-file.FileStart:]
	}
	return src, left
}

func ruleThat(pairs replace, file *ast.File, src string) *analysis.Analyzer {
	var fix analysis.SuggestedFix
	for pair := range slices.Chunk(pairs, 2) {
		at := file.FileStart + token.Pos(strings.Index(src, pair[0]))
		fix.TextEdits = append(fix.TextEdits, analysis.TextEdit{Pos: at, End: at + token.Pos(len(pair[0])), NewText: []byte(pair[1])})
	}
	return &analysis.Analyzer{Run: func(pass *analysis.Pass) (any, error) {
		pass.Report(analysis.Diagnostic{Pos: fix.TextEdits[0].Pos, SuggestedFixes: []analysis.SuggestedFix{fix}})
		return nil, nil
	}}
}

func TestFixesGoTogether(t *testing.T) {
	const silenced = source + "\nvar x = 0 //nolint:shutdownlint // why\n"
	first, second := replace{"os.Exit(1)", "print(1)"}, replace{"os.Exit(2)", "print(2)"}
	for _, test := range []struct {
		name, src string
		fixes     []replace
		want      replace
		left      int
	}{
		{"apart", source, []replace{first, {"4", "5"}}, replace{"os.Exit(1)", "print(1)", "4", "5"}, 0},
		{"overlapping", source, []replace{first, {"Exit(1)", "Exit(0)"}}, first, 1},
		{"both last uses go", source, []replace{first, second}, slices.Concat(first, second, replace{"\t\"os\"\n", ""}), 0},
		{"one needs what the other removes", source, []replace{{"time.Sleep(3)", "print(3)", "\t\"time\"\n", ""}, {"4", "time.Hour"}},
			replace{"time.Sleep(3)", "print(3)", "4", "time.Hour"}, 0},
		{"the host may silence one", silenced, []replace{first, second}, first, 1},
	} {
		got, left := fixed(t, test.src, test.fixes...)
		if want := strings.NewReplacer(test.want...).Replace(test.src); got != want || left != test.left {
			t.Errorf("%s: %d left, want %d; got\n%s\nwant\n%s", test.name, left, test.left, got, want)
		}
	}
}
