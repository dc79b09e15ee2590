package cli

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"runtime/debug"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/shutdownlint/shutdownlint/internal/driver"
	"github.com/shutdownlint/shutdownlint/internal/finding"
	"github.com/shutdownlint/shutdownlint/internal/output"
	"github.com/shutdownlint/shutdownlint/internal/tree"
)

// gcPercent trades memory for time: most of the heap is types, which live until the end.
const gcPercent = 150

// A linter is one run of the command on packages.
type linter struct {
	options
	choose chooser
	cwd    string

	findings []finding.Finding
	sources  map[string][]byte // the files that were analysed
	problems []string
	fixed    int
}

func newLinter(opts options, choose chooser) (*linter, error) {
	cwd, err := os.Getwd()
	if opts.writeBaseline != "" {
		opts.overrides.Baseline = new("")
	}
	for _, file := range []*string{&opts.overrides.Config, opts.overrides.Baseline, &opts.writeBaseline} {
		if file != nil && *file != "" {
			*file = tree.Resolve(cwd, *file)
		}
	}
	return &linter{options: opts, choose: choose, cwd: cwd, sources: map[string][]byte{}}, err
}

func (l *linter) lint() (int, error) {
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(gcPercent)
	}
	targets, err := l.targets()
	if err != nil {
		return exitTrouble, err
	}
	previous, err := l.previousBaseline()
	if err != nil {
		return exitTrouble, err
	}
	for _, t := range targets {
		if err := l.check(t); err != nil && len(targets) == 1 {
			return exitTrouble, err
		} else if err != nil {
			l.problem(fmt.Sprintf("the module in %s was not analysed: %v", l.relative(t.Dir), err))
		}
	}
	if len(l.sources) == 0 && len(l.problems) == 0 && l.allModules {
		l.problem("no module here has a package to check; check the folder, or name the build tags with -tags")
	}
	l.findings = finding.Sorted(l.findings)
	if previous != nil {
		return exitClean, l.rewriteBaseline(previous, targets)
	}
	l.noteGoneEntries(targets)
	if !l.diff {
		err = l.print(targets)
	}
	switch {
	case err != nil || len(l.problems) > 0:
		return exitTrouble, err
	case slices.ContainsFunc(l.findings, func(f finding.Finding) bool { return f.Level.AtLeast(finding.Level(l.failOn)) }):
		return exitFindings, nil
	}
	return exitClean, nil
}

// check analyses a target, makes or prints its fixes, and keeps what is left to report.
func (l *linter) check(t *target) error {
	if len(t.Rules) == 0 {
		return errors.New("every rule is off, so nothing would be checked; name some with -enable")
	}
	leave, err := t.enter()
	if err != nil {
		return err
	}
	defer leave()
	result, err := t.analyse(nil)
	if err != nil || l.allModules && len(result.Program.Packages) == 0 { // as a module that only pins tools
		return err
	}
	l.noteOmissions(t, result.Program.Omitted())
	if l.fix || l.diff {
		if result, err = l.repair(t, result); err != nil {
			return err
		}
	}
	l.explainFailures(t, result)
	l.findings = append(l.findings, result.Findings...)
	t.files = slices.Collect(maps.Keys(result.Sources))
	maps.Copy(l.sources, result.Sources)
	return nil
}

func (l *linter) print(targets []*target) error {
	report := output.Report{Version: version(), Problems: l.problems, Source: l.source()}
	for _, t := range targets {
		report.Rules = append(report.Rules, t.Rules...)
	}
	slices.SortFunc(report.Rules, func(a, b *analysis.Analyzer) int { return strings.Compare(a.Name, b.Name) })
	report.Rules = slices.Compact(report.Rules)
	for _, f := range l.findings {
		report.Findings = append(report.Findings, f.Renamed(l.relative))
	}
	report.Findings = finding.Sorted(report.Findings)
	return l.formatter()(os.Stdout, report)
}

func (l *linter) source() func(string) []byte {
	byName := map[string][]byte{}
	for file, content := range l.sources {
		byName[l.relative(file)] = content
	}
	return func(file string) []byte {
		if byName[file] == nil { // an origin in a package that was not asked for; unreadable, it is shown without its line
			byName[file], _ = os.ReadFile(file)
		}
		return byName[file]
	}
}

func (l *linter) list(paths []string) string {
	names := make([]string, len(paths))
	for i, path := range paths {
		names[i] = output.Printable(l.relative(path))
	}
	return driver.Enumerate(names)
}
