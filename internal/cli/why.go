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
)

// notePrefix marks the category of a diagnostic that only says why an analyzer was silent.
const notePrefix = "note:"

// fileLine also takes the column that our own output has.
var fileLine = regexp.MustCompile(`^(.+?):(\d+)(?::\d+)?:?$`)

// why prints what every rule made of one line: its finding with the evidence, or what kept it silent.
func why(opts options, on []*analysis.Analyzer) (int, error) {
	var match []string
	if len(opts.patterns) == 1 {
		match = fileLine.FindStringSubmatch(opts.patterns[0])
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

	opts.patterns = []string{"."}
	l, err := newLinter(opts, append(analyzers.All(), noteTaker(analyzers.All())))
	if err != nil {
		return exitTrouble, err
	}
	inItsModule := *l
	inItsModule.config.Dir = filepath.Dir(file)
	result, err := inItsModule.analyse(nil)
	if err != nil {
		return exitTrouble, err
	}
	if l.explainFailures(result); len(l.problems) > 0 {
		return exitTrouble, nil
	}
	if result.Sources[file] == nil {
		return exitTrouble, fmt.Errorf("%s was not analysed: it is no Go file of this build; see -tags and -test", match[1])
	}
	l.printReasons(about(result.Findings, file, line), on)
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

func (l *linter) printReasons(found []finding.Finding, on []*analysis.Analyzer) {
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
		verb := "reports"
		if !slices.ContainsFunc(on, func(rule *analysis.Analyzer) bool { return rule.Name == f.Rule }) {
			verb = "is off, and would report"
		}
		say(f.Place, "%s %s: %s", f.Rule, verb, f.Message)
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
