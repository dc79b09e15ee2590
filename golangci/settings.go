package golangci

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/golangci/plugin-module-register/register"
	"golang.org/x/tools/go/analysis"

	"github.com/shutdownlint/shutdownlint/analyzers"
	"github.com/shutdownlint/shutdownlint/internal/ruleset"
)

// configure applies the linter's settings, as YAML decodes them, and returns the rules that are on.
func configure(raw any) ([]*analysis.Analyzer, error) {
	settings, err := register.DecodeSettings[map[string]any](raw)
	if err != nil {
		return nil, err
	}
	// The host honours //nolint, and its nolintlint would call the comment unused if we had.
	if err := ruleset.SetOption("directive.nolint", "false"); err != nil {
		return nil, err
	}
	var choice ruleset.Choice
	for _, key := range slices.Sorted(maps.Keys(settings)) {
		switch value := settings[key]; key {
		case "enable":
			choice.Enable = list(value)
		case "disable":
			choice.Disable = list(value)
		default:
			if err := setOptions(key, value); err != nil {
				return nil, err
			}
		}
	}
	return choice.Apply()
}

func setOptions(rule string, value any) error {
	if rules := ruleset.Names(analyzers.All()); !slices.Contains(rules, rule) {
		return ruleset.Unknown("setting", rule, append(rules, "enable", "disable"))
	}
	options, ok := value.(map[string]any)
	if !ok && value != nil {
		return fmt.Errorf("setting %q takes a map of the rule's options; to switch the rule, list it in enable or disable", rule)
	}
	for _, name := range slices.Sorted(maps.Keys(options)) {
		if err := ruleset.SetOption(rule+"."+name, strings.Join(list(options[name]), ",")); err != nil {
			return err
		}
	}
	return nil
}

// list spells a value, or each value of a sequence, as on a command line.
func list(value any) []string {
	switch value := value.(type) {
	case nil:
		return nil
	case []any:
		var items []string
		for _, item := range value {
			items = append(items, list(item)...)
		}
		return items
	}
	return []string{fmt.Sprint(value)}
}
