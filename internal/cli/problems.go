package cli

import (
	"fmt"
	"go/token"
	"path/filepath"
	"slices"
	"strings"

	"github.com/shutdownlint/shutdownlint/internal/driver"
	"github.com/shutdownlint/shutdownlint/internal/finding"
	"github.com/shutdownlint/shutdownlint/internal/load"
	"github.com/shutdownlint/shutdownlint/internal/output"
)

// explainFailures passes over the faults of excluded files, unless they keep others from being analysed.
func (l *linter) explainFailures(t *target, result *driver.Result) {
	lostOthers := slices.ContainsFunc(result.Program.Packages, func(p *load.Package) bool {
		return p.Root && p.Own && slices.ContainsFunc(p.Files, func(f *load.File) bool { return result.Sources[f.Name] == nil && !t.excludes(f.Name) })
	})
	for _, failure := range result.Failures {
		errs := slices.DeleteFunc(slices.Clone(failure.Errors), func(err load.Error) bool {
			return (failure.AtLimit || !lostOthers) && t.excludes(err.Pos.Filename)
		})
		for _, err := range errs {
			l.problem(l.describe(err))
		}
		if failure.Summary != "" && (len(errs) > 0 || len(failure.Errors) == 0) {
			l.problem(l.describe(load.Error{Message: failure.Summary}))
		}
	}
}

// noteOmissions leaves the exit code alone: the user did not ask for that code, but may think so.
func (l *linter) noteOmissions(t *target, omitted load.Omissions) {
	if modules := slices.DeleteFunc(omitted.Modules, t.excludesAllOf); len(modules) > 0 && !l.allModules {
		complain(fmt.Sprintf("note: nested modules were left out: %s; check them with -all-modules", l.list(modules)))
	}
	if suites := slices.DeleteFunc(omitted.Suites, t.excludes); len(suites) > 0 {
		tags := strings.Trim(l.tags+","+strings.Join(omitted.Tags, ","), ",")
		complain(fmt.Sprintf("note: envtest suites behind a build tag were left out: %s; check them with -tags %s", l.list(suites), tags))
	}
}

// problem tells of something that makes the exit code 2.
func (l *linter) problem(message string) {
	if !slices.Contains(l.problems, message) { // modules that import one another share their faults
		l.problems = append(l.problems, message)
		complain(message)
	}
}

func (l *linter) at(place finding.Place, message string) string {
	return l.describe(load.Error{Pos: token.Position{Filename: place.File, Line: place.Line, Column: place.Column}, Message: message})
}

func (l *linter) describe(err load.Error) string {
	message := strings.ReplaceAll(err.Message, l.cwd+string(filepath.Separator), "")
	if err.Pos.Filename == "" {
		return message
	}
	err.Pos.Filename = output.Printable(l.relative(err.Pos.Filename))
	return err.Pos.String() + ": " + message
}

func (l *linter) relative(file string) string {
	if name, err := filepath.Rel(l.cwd, file); err == nil {
		file = name
	}
	return filepath.ToSlash(file)
}
