package edit

import (
	"go/ast"
	"go/build"
	"go/parser"
	"go/token"
	"os"
	"path/filepath"
	"slices"
	"testing"
)

// The type checker's statements have long functions, long switches and aligned comments.
func TestExcerptIsLaidOutAsTheWholeFile(t *testing.T) {
	src, err := os.ReadFile(filepath.Join(build.Default.GOROOT, "src", "go", "types", "stmt.go"))
	if err != nil {
		t.Fatal(err)
	}
	file, err := parser.ParseFile(token.NewFileSet(), "", src, parser.ParseComments)
	if err != nil {
		t.Fatal(err)
	}
	var starts []int
	for n := range ast.Preorder(file) {
		if stmt, ok := n.(*ast.ExprStmt); ok {
			starts = append(starts, int(stmt.Pos()-file.FileStart))
		}
	}
	for i := 0; i < len(starts); i += 5 {
		f := &Fix{file: file, src: src}
		for _, at := range []int{starts[i], starts[(i*7+3)%len(starts)]} {
			f.edits = append(f.edits, splice{at, at, "if x {\ny()\n}\nz()// a comment to align\n"})
		}
		sorted := slices.SortedStableFunc(slices.Values(f.edits), byOffset)
		want, _ := layOut(src, sorted)
		if got, ok := f.layOutExcerpt(); !ok || !slices.Equal(got, want) || len(f.cuts(sorted)) == 0 {
			t.Errorf("with the cuts %v: got %v, want %v", f.cuts(sorted), got, want)
		}
	}
}
