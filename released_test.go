package shutdownlint_test

import (
	"embed"
	"flag"
	"slices"
	"testing"

	"github.com/golangci/plugin-module-register/register"
	"golang.org/x/tools/go/analysis"

	"github.com/shutdownlint/shutdownlint"
	"github.com/shutdownlint/shutdownlint/analyzers"
	"github.com/shutdownlint/shutdownlint/analyzers/ctxwait"
	"github.com/shutdownlint/shutdownlint/analyzers/deleteerr"
	"github.com/shutdownlint/shutdownlint/analyzers/deletenotfound"
	"github.com/shutdownlint/shutdownlint/analyzers/directive"
	"github.com/shutdownlint/shutdownlint/analyzers/envtestleak"
	"github.com/shutdownlint/shutdownlint/analyzers/envtestmask"
	"github.com/shutdownlint/shutdownlint/analyzers/envteststop"
	"github.com/shutdownlint/shutdownlint/analyzers/finalizererr"
	"github.com/shutdownlint/shutdownlint/analyzers/leaserelease"
	"github.com/shutdownlint/shutdownlint/analyzers/managerctx"
	"github.com/shutdownlint/shutdownlint/analyzers/managerwait"
	"github.com/shutdownlint/shutdownlint/analyzers/neverstop"
	"github.com/shutdownlint/shutdownlint/analyzers/queueshutdown"
	"github.com/shutdownlint/shutdownlint/analyzers/resttimeout"
	"github.com/shutdownlint/shutdownlint/analyzers/sigterm"
	"github.com/shutdownlint/shutdownlint/analyzers/watchtimeout"
	_ "github.com/shutdownlint/shutdownlint/golangci"
)

// This file holds the released Go API and golangci-lint settings. Add to it, and never take away.
// internal/cli/testdata/operator/released.txtar does the same for the command.

var _ = struct {
	source         embed.FS
	all, byDefault func() []*analysis.Analyzer
}{shutdownlint.Source, analyzers.All, analyzers.Default}

var releasedRules = []struct {
	name     string
	analyzer *analysis.Analyzer
	on       bool
	options  map[string]string // with their defaults
}{
	{"ctxwait", ctxwait.Analyzer, true, nil},
	{"deleteerr", deleteerr.Analyzer, true, map[string]string{"funcs": ""}},
	{"deletenotfound", deletenotfound.Analyzer, true, nil},
	{"directive", directive.Analyzer, true, map[string]string{"nolint": "true", "unused": "true"}},
	{"envtestleak", envtestleak.Analyzer, true, nil},
	{"envtestmask", envtestmask.Analyzer, false, nil},
	{"envteststop", envteststop.Analyzer, true, nil},
	{"finalizererr", finalizererr.Analyzer, true, nil},
	{"leaserelease", leaserelease.Analyzer, false, nil},
	{"managerctx", managerctx.Analyzer, true, nil},
	{"managerwait", managerwait.Analyzer, false, nil},
	{"neverstop", neverstop.Analyzer, true, nil},
	{"queueshutdown", queueshutdown.Analyzer, true, nil},
	{"resttimeout", resttimeout.Analyzer, true, map[string]string{"strict": "false", "timeout": "30s"}},
	{"sigterm", sigterm.Analyzer, true, nil},
	{"watchtimeout", watchtimeout.Analyzer, true, nil},
}

func TestReleasedRules(t *testing.T) {
	for _, rule := range releasedRules {
		if rule.analyzer.Name != rule.name || !slices.Contains(analyzers.All(), rule.analyzer) {
			t.Errorf("All has no rule %s", rule.name)
		}
		if on := slices.Contains(analyzers.Default(), rule.analyzer); on != rule.on {
			t.Errorf("%s is on by default: %v", rule.name, on)
		}
		for name, value := range rule.options {
			if option := rule.analyzer.Flags.Lookup(name); option == nil || option.DefValue != value {
				t.Errorf("%s.%s is %+v, want an option with the default %q", rule.name, name, option, value)
			}
		}
	}
}

func TestReleasedGolangciSettings(t *testing.T) {
	var names []any
	for _, rule := range releasedRules {
		names = append(names, rule.name)
	}
	newPlugin, err := register.GetPlugin("shutdownlint")
	if err != nil {
		t.Fatal(err)
	}
	plugin, err := newPlugin(map[string]any{
		"enable": names, "disable": []any{"all"},
		"deleteerr":   map[string]any{"funcs": []any{"os.Remove", "example.com/cloud.API.Drop"}},
		"directive":   map[string]any{"nolint": true, "unused": false},
		"resttimeout": map[string]any{"strict": true, "timeout": "45s"},
	})
	if err != nil {
		t.Fatal(err)
	}
	if built, err := plugin.BuildAnalyzers(); err != nil || len(built) == 0 || built[0].Name != "shutdownlint" {
		t.Errorf("got the analyzers %v, %v", built, err)
	}
	for _, rule := range releasedRules {
		rule.analyzer.Flags.VisitAll(func(option *flag.Flag) {
			if old, released := rule.options[option.Name]; released && option.Name != "nolint" && option.Value.String() == old {
				t.Errorf("the setting did not reach %s.%s", rule.name, option.Name)
			}
		})
	}
}
