package driver

import (
	"fmt"
	"io/fs"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/shutdownlint/shutdownlint/internal/load"
)

const pleaseReport = "please report this as a bug in shutdownlint"

// incomplete is the category of a diagnostic that is no finding: it names a place where an analysis gave up.
const incomplete = "incomplete"

// withRequirements returns the rules and all that they require, each after its requirements.
func withRequirements(rules []*analysis.Analyzer) []*analysis.Analyzer {
	var all []*analysis.Analyzer
	var add func([]*analysis.Analyzer)
	add = func(list []*analysis.Analyzer) {
		for _, a := range list {
			if !slices.Contains(all, a) {
				add(a.Requires)
				all = append(all, a)
			}
		}
	}
	add(rules)
	return all
}

// analyse sets the unit's outcome. An analyzer that fails takes along only those that require it.
func (r *run) analyse(u *unit, syntax load.Syntax) {
	r.analysed.Add(1)
	u.outcome = &outcome{}
	facts := factView{r, u, newFactSet()}
	results := map[*analysis.Analyzer]any{}
	for _, a := range withRequirements(r.Rules) {
		pass := r.newPass(a, u, syntax, results)
		if len(pass.ResultOf) < len(slices.Compact(slices.SortedFunc(slices.Values(a.Requires), byName))) {
			continue
		}
		var diagnostics []analysis.Diagnostic
		pass.Report = func(d analysis.Diagnostic) { diagnostics = append(diagnostics, d) }
		facts.connect(pass)
		if result, err := guard(pass); err != nil {
			u.mishaps = append(u.mishaps, fmt.Sprintf("%s was not analysed in full: %s %v", u.Path, a.Name, err))
		} else {
			results[a] = result
		}
		for _, d := range diagnostics {
			if d.Category == incomplete {
				u.outcome.Skipped = append(u.outcome.Skipped, load.Error{Pos: r.prog.Fset.Position(d.Pos), Message: d.Message})
			} else if slices.Contains(r.Rules, a) {
				u.outcome.Findings = append(u.outcome.Findings, convert(r.prog.Fset, u.Package, syntax, a, d, results[a]))
			}
		}
	}
	var err error
	if u.outcome.Facts, err = facts.own.encode(); err != nil {
		u.outcome.Facts = nil
		u.mishaps = append(u.mishaps, fmt.Sprintf("the facts about %s cannot be stored: %v; %s", u.Path, err, pleaseReport))
	}
	if len(u.mishaps) == 0 && u.Exact() {
		r.remember(u)
	}
}

func byName(a, b *analysis.Analyzer) int { return strings.Compare(a.Name, b.Name) }

func (r *run) newPass(a *analysis.Analyzer, u *unit, syntax load.Syntax, results map[*analysis.Analyzer]any) *analysis.Pass {
	pass := &analysis.Pass{
		Analyzer: a, Fset: r.prog.Fset, Files: syntax.Files, Pkg: u.Types, TypesInfo: syntax.Info, TypesSizes: r.prog.Sizes,
		Module: &analysis.Module{}, ResultOf: map[*analysis.Analyzer]any{},
		ReadFile: func(name string) ([]byte, error) {
			if text, ok := syntax.Text[name]; ok {
				return text.Bytes, nil
			}
			return nil, &fs.PathError{Op: "read", Path: name, Err: fs.ErrNotExist}
		},
	}
	if m := u.Module; m != nil {
		pass.Module = &analysis.Module{Path: m.Path, Version: m.Version, Main: m.Main, Dir: m.Dir, GoMod: m.GoMod, GoVersion: u.GoVersion()}
	}
	for _, required := range a.Requires {
		if result, ok := results[required]; ok {
			pass.ResultOf[required] = result
		}
	}
	return pass
}

func guard(pass *analysis.Pass) (result any, err error) {
	defer func() {
		if value := recover(); value != nil {
			err = fmt.Errorf("panicked at %s: %v; %s", panicSite(), value, pleaseReport)
		}
	}()
	if result, err = pass.Analyzer.Run(pass); err != nil {
		err = fmt.Errorf("failed: %w", err)
	}
	return result, err
}

// panicSite names the first place outside the runtime. It must be called by the function that recovers.
func panicSite() string {
	callers := make([]uintptr, 16)
	frames := runtime.CallersFrames(callers[:runtime.Callers(3, callers)])
	for {
		if frame, more := frames.Next(); !more || !strings.HasPrefix(frame.Function, "runtime.") {
			return fmt.Sprintf("%s/%s:%d", filepath.Base(filepath.Dir(frame.File)), filepath.Base(frame.File), frame.Line)
		}
	}
}
