//go:build sweep

package driver

import (
	"path/filepath"
	"regexp"
	"testing"

	"golang.org/x/tools/go/packages"

	"github.com/shutdownlint/shutdownlint/analyzers"
	"github.com/shutdownlint/shutdownlint/internal/load"
)

// TestSweep runs every rule over large bodies of code that were not written for it, as if they
// were the user's. No rule may panic, and no real function may reach a limit.
func TestSweep(t *testing.T) {
	fixtures, err := filepath.Abs("../../testdata")
	if err != nil {
		t.Fatal(err)
	}
	sweeps := map[string]struct {
		patterns []string
		own      *regexp.Regexp
	}{
		"standard library": {[]string{"std"}, regexp.MustCompile(``)},
		"kubernetes": {
			[]string{"k8s.io/client-go/...", "sigs.k8s.io/controller-runtime/..."},
			regexp.MustCompile(`^(k8s.io/client-go|sigs.k8s.io/controller-runtime)`),
		},
	}
	for name, sweep := range sweeps {
		t.Run(name, func(t *testing.T) {
			t.Setenv("CGO_ENABLED", "0")
			config := Config{Config: load.Config{Dir: fixtures, Patterns: sweep.patterns}, Rules: analyzers.All()}
			prog, err := load.List(config.Config)
			if err != nil {
				t.Fatal(err)
			}
			for _, p := range prog.Packages {
				p.Root = p.Root && len(p.Files) > 0
				if p.Own = len(p.Files) > 0 && sweep.own.MatchString(p.Path); p.Own {
					p.Module = &packages.Module{Path: p.Path}
				}
			}
			result, err := runOn(prog, config)
			if err != nil {
				t.Fatal(err)
			}
			checkSweep(t, result)
		})
	}
}

func checkSweep(t *testing.T, result *Result) {
	// The fixtures' go.sum lacks what a few corners of these libraries import.
	for _, failure := range result.Failures {
		if len(failure.Errors) == 0 || failure.AtLimit {
			t.Error(failure.Summary, failure.Errors)
		}
	}
	if result.Analysed < 300 {
		t.Errorf("only %d packages were analysed: %v", result.Analysed, result.Failures)
	}
	t.Logf("%d packages, %d findings", result.Analysed, len(result.Findings))
}
