package analyzers_test

import (
	"log"

	"golang.org/x/tools/go/analysis/multichecker"
	"golang.org/x/tools/go/analysis/passes/lostcancel"

	"github.com/shutdownlint/shutdownlint/analyzers"
)

// A multichecker of your own, with the default rules, one option set, and another analyzer.
func Example() {
	rules := analyzers.Default()
	for _, rule := range rules {
		if rule.Name == "resttimeout" {
			if err := rule.Flags.Set("strict", "true"); err != nil {
				log.Fatal(err)
			}
		}
	}
	multichecker.Main(append(rules, lostcancel.Analyzer)...)
}
