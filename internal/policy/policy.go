// Package policy joins a module's configuration, its baseline and a host's own settings into what is
// run and what is reported, alike for every host.
package policy

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"maps"
	"os"
	"slices"
	"strconv"

	"golang.org/x/tools/go/analysis"

	"github.com/shutdownlint/shutdownlint/analyzers"
	"github.com/shutdownlint/shutdownlint/internal/baseline"
	"github.com/shutdownlint/shutdownlint/internal/catalog"
	"github.com/shutdownlint/shutdownlint/internal/config"
	"github.com/shutdownlint/shutdownlint/internal/ruleset"
)

// Overrides are a host's flags or settings. They outweigh the configuration.
type Overrides struct {
	Choice   ruleset.Choice
	Options  map[string]string // by RULE.option
	Config   string            // an absolute file to read in place of the one that would be found
	Baseline *string           // likewise; "" for none
}

// A Policy is what holds for the code of one module.
type Policy struct {
	Config    *config.File
	Baseline  *baseline.Baseline // with no entries and no path if there is none
	overrides Overrides
	runsAll   bool
	texts     map[string][]byte // of the files that were read
}

// Load returns the policy for the code in an absolute folder.
func Load(dir string, overrides Overrides) (_ *Policy, err error) {
	if err := overrides.Choice.Validate(); err != nil {
		return nil, err
	}
	p := &Policy{Config: &config.File{}, Baseline: &baseline.Baseline{}, overrides: overrides, texts: map[string][]byte{}}
	path := overrides.Config
	if path == "" {
		if path, err = config.Find(dir); err != nil {
			return nil, err
		}
	}
	if path != "" {
		if p.Config, p.texts[path], err = config.Read(path); err != nil {
			return nil, err
		}
	}
	if path = p.Config.Baseline; overrides.Baseline != nil {
		path = *overrides.Baseline
	}
	if path != "" {
		if p.Baseline, p.texts[path], err = baseline.Read(path); err != nil {
			return nil, err
		}
	}
	return p, nil
}

// Digest covers the files that the policy was read from, for a host's cache.
func (p *Policy) Digest() string {
	digest := sha256.New()
	for _, path := range slices.Sorted(maps.Keys(p.texts)) {
		fmt.Fprintf(digest, "%q %d %s", path, len(p.texts[path]), p.texts[path])
	}
	return fmt.Sprintf("%x", digest.Sum(nil))
}

// IsCurrent reports whether those files are still as they were.
func (p *Policy) IsCurrent() bool {
	for path, text := range p.texts {
		if now, err := os.ReadFile(path); err != nil || !bytes.Equal(now, text) {
			return false
		}
	}
	return true
}

// Rules returns the rules that are on.
func (p *Policy) Rules() []*analysis.Analyzer {
	if p.runsAll {
		return analyzers.All()
	}
	return ruleset.On(p.overrides.Choice, p.Config.Choice)
}

// WithAllRules returns the policy with every rule on, for a host that chooses among their findings afterwards.
// Those that are named count as enabled by the user.
func (p *Policy) WithAllRules(enabled []string) *Policy {
	all := *p
	all.runsAll, all.overrides.Choice.Enable = true, slices.Concat(p.overrides.Choice.Enable, enabled)
	return &all
}

// IsOn reports whether the rule of that name is.
func (p *Policy) IsOn(rule string) bool { return slices.Contains(ruleset.Names(p.Rules()), rule) }

// Activate sets the rules' options and models, of which a process has one set. No rule may be running.
func (p *Policy) Activate() error {
	ruleset.ResetOptions()
	for rule, option := range catalog.Widened {
		if err := ruleset.SetOption(rule+"."+option, strconv.FormatBool(ruleset.IsEnabled(rule, p.overrides.Choice, p.Config.Choice))); err != nil {
			return err
		}
	}
	for _, option := range p.Config.Options {
		if err := ruleset.SetOption(option.Name, option.Value); err != nil {
			return fmt.Errorf("%s:%d: %w", p.Config.Path, option.Line, err)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(p.overrides.Options)) {
		if err := ruleset.SetOption(name, p.overrides.Options[name]); err != nil {
			return err
		}
	}
	if !p.IsOn("directive") { // each rule reports its own unused directives
		if err := ruleset.SetOption("directive.unused", "false"); err != nil {
			return err
		}
	}
	var rows []string
	for _, model := range p.Config.Models {
		rows = append(rows, model.Func+"="+model.Effect)
	}
	return ruleset.SetModels(rows)
}
