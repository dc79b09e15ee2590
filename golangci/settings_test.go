package golangci

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"github.com/shutdownlint/shutdownlint/analyzers"
	"github.com/shutdownlint/shutdownlint/analyzers/deleteerr"
	"github.com/shutdownlint/shutdownlint/analyzers/resttimeout"
	"github.com/shutdownlint/shutdownlint/internal/ruleset"
)

func TestSettingsChooseRules(t *testing.T) {
	for settings, want := range map[string][]string{
		`null`:                  ruleset.Names(analyzers.Default()),
		`{"resttimeout": null}`: ruleset.Names(analyzers.Default()),
		`{"enable": "all"}`:     ruleset.Names(analyzers.All()),
		`{"disable": ["all"], "enable": ["managerwait", "directive"]}`: {"directive", "managerwait"},
	} {
		p, err := configure(json.RawMessage(settings))
		if err != nil {
			t.Fatal(err)
		}
		if got := ruleset.Names(p.Rules()); !slices.Equal(got, want) {
			t.Errorf("%s: got %v, want %v", settings, got, want)
		}
	}
}

func TestSettingsSetOptions(t *testing.T) {
	_, err := configure(json.RawMessage(`{"resttimeout": {"strict": true}, "deleteerr": {"funcs": ["a.Drop", "b.Purge"]}}`))
	if err != nil {
		t.Fatal(err)
	}
	strict, funcs := resttimeout.Analyzer.Flags.Lookup("strict").Value, deleteerr.Analyzer.Flags.Lookup("funcs").Value
	if strict.String() != "true" || funcs.String() != "a.Drop,b.Purge" {
		t.Errorf("strict is %s and funcs is %s", strict, funcs)
	}
}

func TestBadSettingsAreNamed(t *testing.T) {
	for settings, want := range map[string]string{
		`{"enabel": []}`:                       `unknown setting "enabel"; the nearest is "enable"`,
		`{"disable": ["deleterr"]}`:            `unknown rule "deleterr"; the nearest is "deleteerr"`,
		`{"resttimeout": {"strikt": true}}`:    `unknown option "resttimeout.strikt"; the nearest is "resttimeout.strict"`,
		`{"resttimeout": {"timeout": "soon"}}`: `invalid value "soon" for resttimeout.timeout`,
		`{"resttimeout": false}`:               `list it in enable or disable`,
		`["resttimeout"]`:                      `decoding settings`,
	} {
		if _, err := configure(json.RawMessage(settings)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", settings, err, want)
		}
	}
}
