package report

import (
	"golang.org/x/tools/go/analysis"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
	"github.com/shutdownlint/shutdownlint/internal/catalog"
)

var modelsAnalyzer = &analysis.Analyzer{
	Name: catalog.ModelsAnalyzer,
	Doc:  "carry the user's models of library calls",
	Run:  func(*analysis.Pass) (any, error) { return nil, nil },
}

func init() {
	modelsAnalyzer.Flags.Var(new(model.UserRows), catalog.ModelsFlag, "a list of FUNC=EFFECT")
}
