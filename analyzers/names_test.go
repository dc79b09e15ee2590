package analyzers

import (
	"slices"
	"testing"

	"golang.org/x/tools/go/analysis"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/report"
)

func TestDirectivesKnowEveryRule(t *testing.T) {
	var names []string
	for _, rule := range All() {
		names = append(names, rule.Name)
	}
	if !slices.Equal(names, report.Names) {
		t.Errorf("the rules are %v, but directives know %v", names, report.Names)
	}
	if err := analysis.Validate(All()); err != nil {
		t.Error(err)
	}
}
