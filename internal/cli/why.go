package cli

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/shutdownlint/shutdownlint/analyzers"
	"github.com/shutdownlint/shutdownlint/internal/finding"
	"github.com/shutdownlint/shutdownlint/internal/output"
	"github.com/shutdownlint/shutdownlint/internal/policy"
)

// notePrefix marks the category of a diagnostic that only says why an analyzer was silent.
const notePrefix = "note:"

// fileLine also takes the column that our own output has.
var fileLine = regexp.MustCompile(`^(.+?):(\d+)(?::\d+)?:?$`)

// why prints what every rule made of one line: its finding with the evidence, or what kept it silent.
func (l *linter) why() (int, error) {
	var match []string
	if len(l.patterns) == 1 {
		match = fileLine.FindStringSubmatch(l.patterns[0])
	}
	if match == nil {
		return exitTrouble, errors.New("why takes one place, as FILE:LINE")
	}
	file, err := filepath.Abs(match[1])
	if err != nil {
		return exitTrouble, err
	}
	content, err := os.ReadFile(file)
	if err != nil {
		return exitTrouble, err
	}
	line, _ := strconv.Atoi(match[2])
	if lines := len(slices.Collect(strings.Lines(string(content)))); line < 1 || line > lines {
		return exitTrouble, fmt.Errorf("%s has %d lines", match[1], lines)
	}

	t, err := l.newTarget(filepath.Dir(file), ".")
	if err != nil {
		return exitTrouble, err
	}
	t.Rules = append(analyzers.All(), noteTaker(analyzers.All()))
	result, err := t.run(nil)
	if err != nil {
		return exitTrouble, err
	}
	if l.explainFailures(t, result); len(l.problems) > 0 {
		return exitTrouble, nil
	}
	if result.Sources[file] == nil {
		return exitTrouble, fmt.Errorf("%s was not analysed: it is no Go file of this build; see -tags and -test", match[1])
	}
	l.printReasons(about(result.Findings, file, line), verbs(t.policy, result.Findings))
	return exitClean, nil
}

// noteTaker returns an analyzer that reports the notes in the results of the rules and of all that they require.
func noteTaker(rules []*analysis.Analyzer) *analysis.Analyzer {
	all := map[string]*analysis.Analyzer{}
	for pending := rules; len(pending) > 0; pending = append(pending[1:], pending[0].Requires...) {
		all[pending[0].Name] = pending[0]
	}
	taker := &analysis.Analyzer{Name: "why", Doc: "report what kept the rules silent"}
	for _, name := range slices.Sorted(maps.Keys(all)) {
		taker.Requires = append(taker.Requires, all[name])
	}
	taker.Run = func(pass *analysis.Pass) (any, error) {
		for _, a := range taker.Requires {
			noted, ok := pass.ResultOf[a].(interface {
				Notes() []analysis.RelatedInformation
			})
			if !ok {
				continue
			}
			subject := a.Name
			if !slices.Contains(rules, a) {
				subject = "every rule"
			}
			for _, note := range noted.Notes() {
				pass.Report(analysis.Diagnostic{Pos: note.Pos, End: note.End, Category: notePrefix + subject, Message: note.Message})
			}
		}
		return nil, nil
	}
	return taker
}

// about returns the findings and notes that start on a line or name it, or else the innermost that
// span it. A rule that reports at a place has no note there.
func about(all []finding.Finding, file string, line int) []finding.Finding {
	all = slices.DeleteFunc(slices.Clone(all), func(note finding.Finding) bool {
		return slices.ContainsFunc(all, func(f finding.Finding) bool {
			return notePrefix+f.Rule == note.Rule && f.File == note.File && f.Line <= note.EndLine && note.Line <= f.Line
		})
	})
	startsOn := func(line int) []finding.Finding {
		return slices.DeleteFunc(slices.Clone(all), func(f finding.Finding) bool {
			return !slices.ContainsFunc(append([]finding.Place{f.Place}, f.Related...), func(p finding.Place) bool { return p.File == file && p.Line == line })
		})
	}
	if found := startsOn(line); len(found) > 0 {
		return found
	}
	innermost := 0
	for _, f := range all {
		if f.File == file && f.Line < line && line <= f.EndLine {
			innermost = max(innermost, f.Line)
		}
	}
	return startsOn(innermost)
}

// verbs returns a function that says what becomes of one of a package's findings.
func verbs(p *policy.Policy, all []finding.Finding) func(finding.Finding) string {
	reported, _ := p.Filter(all)
	return func(f finding.Finding) string {
		switch {
		case !p.IsOn(f.Rule):
			return "is off, and would report"
		case p.Config.Excludes(f.File, f.Rule):
			return "is excluded here, and would report"
		case !slices.ContainsFunc(reported, func(other finding.Finding) bool { return other.Place == f.Place }):
			return "has this in the baseline"
		}
		return "reports"
	}
}

func (l *linter) printReasons(found []finding.Finding, verb func(finding.Finding) string) {
	if len(found) == 0 {
		fmt.Println("No rule looks at anything on this line. Ask at a call that starts, stops, waits, deletes or builds a client.")
	}
	say := func(at finding.Place, format string, args ...any) {
		fmt.Println(l.at(at, output.Printable(fmt.Sprintf(format, args...))))
	}
	for _, f := range found {
		if rule, isNote := strings.CutPrefix(f.Rule, notePrefix); isNote {
			say(f.Place, "%s is silent: %s", rule, f.Message)
			continue
		}
		say(f.Place, "%s %s: %s", f.Rule, verb(f), f.Message)
		for _, place := range f.Related {
			fmt.Print("\t")
			say(place, "%s", place.Message)
		}
		if f.Fix != nil {
			fmt.Println("\tfix: " + output.Printable(f.Fix.Message))
		} else {
			fmt.Println("\tno fix: " + output.Printable(cmp.Or(f.NoFix, "the rule has none")))
		}
	}
}
