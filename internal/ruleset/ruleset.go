// Package ruleset turns a user's choice of rules and options into analyzers, alike for every host.
package ruleset

import (
	"flag"
	"fmt"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/shutdownlint/shutdownlint/analyzers"
)

const all = "all"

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

// Apply returns the rules that are on. A rule's own name outweighs "all", and disabling outweighs
// enabling. Where the directive rule is off, the others stop reporting unused directives.
func (c Choice) Apply() ([]*analysis.Analyzer, error) {
	for _, name := range slices.Concat(c.Enable, c.Disable) {
		if _, err := Rule(name); err != nil && name != all {
			return nil, err
		}
	}
	rules := slices.DeleteFunc(analyzers.All(), func(rule *analysis.Analyzer) bool { return !c.isOn(rule) })
	if !slices.Contains(Names(rules), "directive") {
		return rules, SetOption("directive.unused", "false")
	}
	return rules, nil
}

func (c Choice) isOn(rule *analysis.Analyzer) bool {
	for _, name := range []string{rule.Name, all} {
		if slices.Contains(c.Disable, name) {
			return false
		}
		if slices.Contains(c.Enable, name) {
			return true
		}
	}
	return IsDefault(rule)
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
