package ruleset

import (
	"flag"
	"fmt"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/shutdownlint/shutdownlint/analyzers"
	"github.com/shutdownlint/shutdownlint/internal/catalog"
)

// AddOptions declares every rule's options, as -RULE.option.
func AddOptions(flags *flag.FlagSet) {
	for _, rule := range analyzers.All() {
		rule.Flags.VisitAll(func(option *flag.Flag) { flags.Var(option.Value, rule.Name+"."+option.Name, option.Usage) })
	}
}

// SetOption sets the option named RULE.option.
func SetOption(name, value string) error {
	var options flag.FlagSet
	AddOptions(&options)
	if options.Lookup(name) == nil {
		return Unknown("option", name, FlagNames(&options))
	}
	if err := options.Set(name, value); err != nil {
		return fmt.Errorf("invalid value %q for %s: %w", value, name, err)
	}
	return nil
}

// FlagNames returns the names in a set of flags.
func FlagNames(flags *flag.FlagSet) []string {
	var names []string
	flags.VisitAll(func(f *flag.Flag) { names = append(names, f.Name) })
	return names
}

// OptionsOf returns the bare names of a rule's options.
func OptionsOf(name string) []string {
	rule, err := Rule(name)
	if err != nil {
		return nil
	}
	return FlagNames(&rule.Flags)
}

// GivenOptions returns the options that were set on a command line, by RULE.option.
func GivenOptions(flags *flag.FlagSet) map[string]string {
	given := map[string]string{}
	flags.Visit(func(f *flag.Flag) {
		if rule, option, _ := strings.Cut(f.Name, "."); slices.Contains(OptionsOf(rule), option) {
			given[f.Name] = f.Value.String()
		}
	})
	return given
}

// ResetOptions gives every option its default.
func ResetOptions() {
	for _, rule := range analyzers.All() {
		rule.Flags.VisitAll(func(option *flag.Flag) { _ = option.Value.Set(option.DefValue) }) // a default is valid
	}
}

// SetModels replaces the user's models, each of the form FUNC=EFFECT.
func SetModels(rows []string) error {
	required := analyzers.All()[0].Requires
	carrier := required[slices.IndexFunc(required, func(a *analysis.Analyzer) bool { return a.Name == catalog.ModelsAnalyzer })]
	return carrier.Flags.Set(catalog.ModelsFlag, strings.Join(rows, ","))
}
