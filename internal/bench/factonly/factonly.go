// Package factonly is the benchmark's baseline: what a host charges any analyzer that uses facts.
package factonly

import "golang.org/x/tools/go/analysis"

type fact struct{ Unused bool }

func (*fact) AFact() {}

// Analyzer declares a fact and does nothing.
var Analyzer = &analysis.Analyzer{
	Name:      "factonly",
	Doc:       "declare a fact",
	FactTypes: []analysis.Fact{new(fact)},
	Run:       func(*analysis.Pass) (any, error) { return nil, nil },
}
