package golangci

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/golangci/plugin-module-register/register"

	"github.com/shutdownlint/shutdownlint/analyzers"
	"github.com/shutdownlint/shutdownlint/internal/policy"
	"github.com/shutdownlint/shutdownlint/internal/ruleset"
)

// readSettings reads the linter's settings, as YAML decodes them.
func readSettings(raw any) (policy.Overrides, error) {
	// The host honours //nolint, and its nolintlint would call the comment unused if we had.
	overrides := policy.Overrides{Options: map[string]string{"directive.nolint": "false"}}
	settings, err := register.DecodeSettings[map[string]any](raw)
	if err != nil {
		return overrides, err
	}
	for _, key := range slices.Sorted(maps.Keys(settings)) {
		switch value := settings[key]; key {
		case "enable":
			overrides.Choice.Enable = list(value)
		case "disable":
			overrides.Choice.Disable = list(value)
		default:
			if err := readOptions(overrides.Options, key, value); err != nil {
				return overrides, err
			}
		}
	}
	return overrides, nil
}

func readOptions(into map[string]string, rule string, value any) error {
	if rules := ruleset.Names(analyzers.All()); !slices.Contains(rules, rule) {
		return ruleset.Unknown("setting", rule, append(rules, "enable", "disable"))
	}
	options, ok := value.(map[string]any)
	if !ok && value != nil {
		return fmt.Errorf("setting %q takes a map of the rule's options; to switch the rule, list it in enable or disable", rule)
	}
	for name, option := range options {
		into[rule+"."+name] = strings.Join(list(option), ",")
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
