package cli

import (
	"errors"
	"fmt"
	"go/token"
	"os"
	"path/filepath"
	"runtime/debug"
	"strings"

	"github.com/rogpeppe/go-internal/diff"
	"golang.org/x/tools/go/analysis"

	"github.com/shutdownlint/shutdownlint/internal/cache"
	"github.com/shutdownlint/shutdownlint/internal/driver"
	"github.com/shutdownlint/shutdownlint/internal/finding"
	"github.com/shutdownlint/shutdownlint/internal/fix"
	"github.com/shutdownlint/shutdownlint/internal/load"
	"github.com/shutdownlint/shutdownlint/internal/output"
)

// gcPercent trades memory for time: most of the heap is types, which live until the end.
const gcPercent = 150

// A linter is one run of the command on packages.
type linter struct {
	options
	config   driver.Config
	problems []string
	fixed    int
}

func lint(opts options, rules []*analysis.Analyzer) (int, error) {
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(gcPercent)
	}
	l, err := newLinter(opts, rules)
	if err != nil {
		return exitTrouble, err
	}
	result, err := l.analyse(nil)
	if err == nil {
		l.noteOmissions(result.Program.Omitted())
	}
	if err == nil && (l.fix || l.diff) {
		result, err = l.repair(result)
	}
	if err == nil && !l.diff {
		err = l.print(result)
	}
	switch {
	case err != nil || len(l.problems) > 0:
		return exitTrouble, err
	case len(result.Findings) > 0:
		return exitFindings, nil
	}
	return exitClean, nil
}

func newLinter(opts options, rules []*analysis.Analyzer) (*linter, error) {
	if len(rules) == 0 {
		return nil, errors.New("every rule is off, so nothing would be checked; name some with -enable")
	}
	dir, err := os.Getwd()
	if len(opts.patterns) == 0 {
		opts.patterns = []string{"./..."}
	}
	return &linter{options: opts, config: driver.Config{
		Config: load.Config{Dir: dir, Patterns: opts.patterns, Tags: opts.tags, Tests: opts.tests, Cache: cache.Default()},
		Rules:  rules,
	}}, err
}

func (l *linter) analyse(overlay map[string][]byte) (*driver.Result, error) {
	config := l.config
	config.Overlay = overlay
	if isTerminal(os.Stderr) && !isDumb() {
		progress := output.StartProgress(os.Stderr)
		defer progress.Stop()
		config.Progress = progress.Set
	}
	return driver.Run(config)
}

// repair makes or prints the fixes, and returns what then holds for the files on disk.
func (l *linter) repair(before *driver.Result) (*driver.Result, error) {
	plan, err := fix.Prepare(before, l.analyse)
	if err != nil {
		return nil, err
	}
	for _, f := range plan.Refused {
		l.problem(l.at(f.Place, fmt.Sprintf("the %s fix was not made: %s", f.Rule, f.NoFix)))
	}
	if l.diff {
		l.explainFailures(before)
		if left := len(plan.After.Findings); left > 0 {
			complain(fmt.Sprintf("note: findings that no fix repairs: %d; run without -diff to see them", left))
		}
		return before, l.printDiff(plan)
	}
	complete := true
	for _, change := range plan.Changes {
		if err := change.Write(); err != nil {
			l.problem(fmt.Sprintf("%s was not fixed: %v", l.relative(change.File), err))
			complete = false
			continue
		}
		for _, f := range change.Fixed {
			complain(l.at(f.Place, fmt.Sprintf("fixed: %s (%s)", output.Printable(f.Fix.Message), f.Rule)))
		}
		l.fixed += len(change.Fixed)
	}
	if !complete {
		return l.analyse(nil)
	}
	return plan.After, nil
}

func (l *linter) printDiff(plan *fix.Plan) error {
	for _, change := range plan.Changes {
		name := l.relative(change.File)
		if _, err := os.Stdout.Write(diff.Diff("a/"+name, change.Old, "b/"+name, change.New)); err != nil {
			return err
		}
	}
	return nil
}

func (l *linter) print(result *driver.Result) error {
	l.explainFailures(result)
	report := output.Report{Rules: l.config.Rules, Version: version(), Problems: l.problems, Source: l.source(result)}
	for _, f := range result.Findings {
		report.Findings = append(report.Findings, f.Renamed(l.relative))
	}
	report.Findings = finding.Sorted(report.Findings)
	return l.formatter()(os.Stdout, report)
}

func (l *linter) source(result *driver.Result) func(string) []byte {
	byName := map[string][]byte{}
	for file, content := range result.Sources {
		byName[l.relative(file)] = content
	}
	return func(file string) []byte { return byName[file] }
}

func (l *linter) explainFailures(result *driver.Result) {
	for _, failure := range result.Failures {
		for _, err := range failure.Errors {
			l.problem(l.describe(err))
		}
		if failure.Summary != "" {
			l.problem(l.describe(load.Error{Message: failure.Summary}))
		}
	}
}

// noteOmissions leaves the exit code alone: the user did not ask for that code, but may think so.
func (l *linter) noteOmissions(omitted load.Omissions) {
	list := func(paths []string) string {
		for i, path := range paths {
			paths[i] = output.Printable(l.relative(path))
		}
		return driver.Enumerate(paths)
	}
	if len(omitted.Modules) > 0 {
		complain(fmt.Sprintf("note: nested modules were left out: %s; check each with -C DIR", list(omitted.Modules)))
	}
	if len(omitted.Suites) > 0 {
		tags := strings.Trim(l.tags+","+strings.Join(omitted.Tags, ","), ",")
		complain(fmt.Sprintf("note: envtest suites behind a build tag were left out: %s; check them with -tags %s", list(omitted.Suites), tags))
	}
}

// problem tells of something that makes the exit code 2.
func (l *linter) problem(message string) {
	l.problems = append(l.problems, message)
	complain(message)
}

func (l *linter) at(place finding.Place, message string) string {
	return l.describe(load.Error{Pos: token.Position{Filename: place.File, Line: place.Line, Column: place.Column}, Message: message})
}

func (l *linter) describe(err load.Error) string {
	message := strings.ReplaceAll(err.Message, l.config.Dir+string(filepath.Separator), "")
	if err.Pos.Filename == "" {
		return message
	}
	err.Pos.Filename = output.Printable(l.relative(err.Pos.Filename))
	return err.Pos.String() + ": " + message
}

func (l *linter) relative(file string) string {
	if name, err := filepath.Rel(l.config.Dir, file); err == nil {
		file = name
	}
	return filepath.ToSlash(file)
}
