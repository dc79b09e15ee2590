package cli

import (
	"os"
	"path/filepath"
	"slices"

	"github.com/shutdownlint/shutdownlint/internal/baseline"
	"github.com/shutdownlint/shutdownlint/internal/cache"
	"github.com/shutdownlint/shutdownlint/internal/driver"
	"github.com/shutdownlint/shutdownlint/internal/finding"
	"github.com/shutdownlint/shutdownlint/internal/load"
	"github.com/shutdownlint/shutdownlint/internal/output"
	"github.com/shutdownlint/shutdownlint/internal/policy"
	"github.com/shutdownlint/shutdownlint/internal/tree"
)

// A target is packages that are loaded together, under one policy. Only -all-modules gives a run several.
type target struct {
	driver.Config
	policy *policy.Policy
	module string // if set, the findings in other modules are another target's

	files   []string         // those that were analysed
	matched []baseline.Entry // by the findings there
}

// targets reads every configuration first, so that a fault in one stops the run before any fix is made.
func (l *linter) targets() (targets []*target, err error) {
	patterns := l.patterns
	if len(patterns) == 0 {
		patterns = []string{everything}
	}
	var roots []string
	if l.allModules {
		if roots, patterns, err = moduleRoots(l.cwd, patterns); err != nil {
			return nil, err
		}
	}
	if len(patterns) > 0 {
		t, err := l.newTarget(l.cwd, patterns...)
		if err != nil {
			return nil, err
		}
		targets = append(targets, t)
	}
	for _, dir := range roots {
		if slices.ContainsFunc(targets, func(outer *target) bool { return outer.excludesAllOf(dir) }) {
			continue
		}
		t, err := l.newTarget(dir, everything)
		if err != nil {
			return nil, err
		}
		if t.module = tree.Module(dir); !t.excludesAllOf(dir) {
			targets = append(targets, t)
		}
	}
	return targets, nil
}

func (l *linter) newTarget(dir string, patterns ...string) (*target, error) {
	p, err := policy.Load(dir, l.overrides)
	if err != nil {
		return nil, err
	}
	return &target{policy: p, Config: driver.Config{
		Config: load.Config{Dir: dir, Patterns: patterns, Tags: l.tags, Tests: l.tests, Cache: cache.Default()},
		Rules:  l.choose(p),
	}}, p.Activate()
}

// enter readies the process for the target.
func (t *target) enter() (leave func(), err error) {
	leave = func() {}
	if t.module != "" && isOutsideWorkspace(t.module) { // the go command would refuse it
		old := os.Getenv("GOWORK")
		leave, err = func() { _ = os.Setenv("GOWORK", old) }, os.Setenv("GOWORK", "off")
	}
	if err != nil {
		return nil, err
	}
	return leave, t.policy.Activate()
}

// analyse returns the findings that are to be reported, with some files replaced.
func (t *target) analyse(overlay map[string][]byte) (*driver.Result, error) {
	result, err := t.run(overlay)
	if err != nil {
		return nil, err
	}
	result.Findings = slices.DeleteFunc(result.Findings, func(f finding.Finding) bool { // ./... spans a workspace's nested modules
		return t.module != "" && tree.Module(filepath.Dir(f.File)) != t.module && result.Sources[f.File] != nil
	})
	result.Findings, t.matched = t.policy.Filter(result.Findings)
	return result, nil
}

func (t *target) run(overlay map[string][]byte) (*driver.Result, error) {
	config := t.Config
	config.Overlay = overlay
	if isTerminal(os.Stderr) && !isDumb() {
		progress := output.StartProgress(os.Stderr)
		defer progress.Stop()
		config.Progress = progress.Set
	}
	return driver.Run(config)
}

// excludes reports whether the configuration hides every finding in a file.
func (t *target) excludes(file string) bool { return file != "" && t.policy.Config.Excludes(file, "") }

func (t *target) excludesAllOf(dir string) bool { return t.policy.Config.ExcludesFolder(dir) }
