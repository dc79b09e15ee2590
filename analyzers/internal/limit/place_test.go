package limit

import (
	"go/ast"
	"go/token"
	"slices"
	"testing"

	"golang.org/x/tools/go/analysis"
)

func TestEachPlaceIsReportedOnceAndInThePackage(t *testing.T) {
	var reported []token.Pos
	pass := &analysis.Pass{
		Files:  []*ast.File{{FileStart: 10, Package: 12, FileEnd: 50}},
		Report: func(d analysis.Diagnostic) { reported = append(reported, d.Pos) },
	}
	result, err := Analyzer.Run(pass)
	if err != nil {
		t.Fatal(err)
	}
	pass.ResultOf = map[*analysis.Analyzer]any{Analyzer: result}
	for _, pos := range []token.Pos{20, 20, token.NoPos, 99} {
		Reached(pass, pos, "too large")
		Report(pass)
	}
	if want := []token.Pos{20, 12}; !slices.Equal(reported, want) {
		t.Errorf("reported at %v, want %v", reported, want)
	}
}
