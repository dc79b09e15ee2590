package analyzers

import (
	"slices"
	"testing"

	"golang.org/x/tools/go/analysis"

	"github.com/shutdownlint/shutdownlint/internal/catalog"
)

func TestCatalogHasEveryRule(t *testing.T) {
	var names []string
	for _, rule := range All() {
		names = append(names, rule.Name)
	}
	if !slices.Equal(names, catalog.Names()) {
		t.Errorf("the rules are %v, but the catalog has %v", names, catalog.Names())
	}
	if err := analysis.Validate(All()); err != nil {
		t.Error(err)
	}
}
