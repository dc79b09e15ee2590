// Package ruleset turns a user's choice of rules and options into analyzers, alike for every host.
package ruleset

import (
	"flag"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/shutdownlint/shutdownlint/analyzers"
)

// All stands for every rule in a list of names.
const All = "all"

// A Choice departs from the default rules. Its lists hold rule names, or "all".
type Choice struct {
	Enable, Disable []string
}

// AddFlags declares -enable and -disable, which take lists and may be repeated.
func (c *Choice) AddFlags(flags *flag.FlagSet) {
	appendTo := func(list *[]string) func(string) error {
		return func(value string) error {
			*list = append(*list, strings.FieldsFunc(value, func(r rune) bool { return r == ',' || r == ' ' })...)
			return nil
		}
	}
	flags.Func("enable", "switch on a comma-separated `list` of rules, or all", appendTo(&c.Enable))
	flags.Func("disable", "switch off a comma-separated `list` of rules, or all", appendTo(&c.Disable))
}

// Validate checks the names.
func (c Choice) Validate() error {
	for _, name := range slices.Concat(c.Enable, c.Disable) {
		if _, err := Rule(name); err != nil && name != All {
			return err
		}
	}
	return nil
}

// On returns the rules that are on. The first choice that speaks of a rule decides. Within one, a rule's
// own name outweighs "all", and disabling outweighs enabling.
func On(choices ...Choice) []*analysis.Analyzer {
	return slices.DeleteFunc(analyzers.All(), func(rule *analysis.Analyzer) bool { return !isOn(rule, choices) })
}

func isOn(rule *analysis.Analyzer, choices []Choice) bool {
	on, chosen := decide(rule.Name, choices)
	return on || !chosen && IsDefault(rule)
}

// IsEnabled reports whether the choices switch a rule on, whatever its default.
func IsEnabled(rule string, choices ...Choice) bool {
	on, _ := decide(rule, choices)
	return on
}

func decide(rule string, choices []Choice) (on, chosen bool) {
	for _, c := range choices {
		for _, name := range []string{rule, All} {
			if slices.Contains(c.Disable, name) {
				return false, true
			}
			if slices.Contains(c.Enable, name) {
				return true, true
			}
		}
	}
	return false, false
}

// IsDefault reports whether the rule is on unless switched off.
func IsDefault(rule *analysis.Analyzer) bool { return slices.Contains(analyzers.Default(), rule) }

// Names returns the rules' names.
func Names(rules []*analysis.Analyzer) []string {
	names := make([]string, len(rules))
	for i, rule := range rules {
		names[i] = rule.Name
	}
	return names
}

// Rule returns the rule of that name.
func Rule(name string) (*analysis.Analyzer, error) {
	rules := analyzers.All()
	if i := slices.Index(Names(rules), name); i >= 0 {
		return rules[i], nil
	}
	return nil, Unknown("rule", name, Names(rules))
}
