// Package report is the one way out for a finding. It applies suppression, leaves generated
// files alone, drops repeats and links to the rule's page.
package report

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/token"
	"reflect"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/edit"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/limit"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/source"
)

const manual = "https://github.com/shutdownlint/shutdownlint/blob/main/docs/rules/"

// Rule returns the analyzer of a rule. doc is the rule's page in Markdown, and its first line is
// the summary. check runs on the user's own packages only.
func Rule(name, doc string, check func(*Pass), requires ...*analysis.Analyzer) *analysis.Analyzer {
	return &analysis.Analyzer{
		Name:       name,
		Doc:        doc,
		URL:        page(name),
		Requires:   append(requires, directivesAnalyzer, source.Memo, limit.Analyzer),
		ResultType: reflect.TypeFor[*Result](),
		Run: func(pass *analysis.Pass) (any, error) {
			result := &Result{withheld: map[token.Pos]edit.Reason{}, warnings: map[token.Pos]bool{}}
			if source.IsOwn(pass) {
				p := &Pass{Pass: pass, result: result, rule: name, directives: pass.ResultOf[directivesAnalyzer].([]*Directive)}
				check(p)
				p.flush()
				limit.Report(pass)
			}
			return result, nil
		},
	}
}

func page(rule string) string { return manual + rule + ".md" }

// A Result is a rule's, and holds what a diagnostic has no room for. The command reads it by its methods.
type Result struct {
	withheld map[token.Pos]edit.Reason
	warnings map[token.Pos]bool
	notes    []analysis.RelatedInformation
	explain  []func()
}

// Notes returns what kept the rule silent at the places that it looked at.
func (r *Result) Notes() []analysis.RelatedInformation {
	for _, explain := range r.explain {
		explain()
	}
	r.explain = nil
	return r.notes
}

// NoFix returns why the finding at a position has no fix. It is empty if it has one, or if the rule never does.
func (r *Result) NoFix(pos token.Pos) string { return string(r.withheld[pos]) }

// IsWarning reports whether the finding at a position has that level, and is no error.
func (r *Result) IsWarning(pos token.Pos) bool { return r.warnings[pos] }

// A Pass is a rule's view of one package.
type Pass struct {
	*analysis.Pass
	result     *Result
	rule       string
	directives []*Directive
	findings   []Finding
	needed     []*Directive
}

// A Finding is one defect.
type Finding struct {
	At      analysis.Range
	Message string // the problem, its consequence and the remedy, in one line
	Level   Level
	Related []Place
	Fix     edit.Result
}

// A Level says how much a finding matters.
type Level uint8

// The levels.
const (
	Error   Level = iota // a maintainer who reads it would fix it
	Warning              // true, but often tolerated
)

// A Place explains a finding. One whose At is nil, as for code of another package, is left out.
type Place struct {
	At      ast.Node
	Message string
}

// Add reports a finding. Of several at one position the first counts.
func (p *Pass) Add(f Finding) { p.findings = append(p.findings, f) }

// Withhold notes a finding that only an option would report, so that a directive on it is not
// called unused.
func (p *Pass) Withhold(at analysis.Range) { p.silenced(at.Pos()) }

// Silent notes why the rule has no finding at a place that it looked at, for `shutdownlint why`. The
// reason is a clause such as "the context leaves view at x.go:31". A nil place or an empty reason is left out.
func (p *Pass) Silent(at ast.Node, reason string) {
	if at != nil && reason != "" {
		p.result.notes = append(p.result.notes, analysis.RelatedInformation{Pos: at.Pos(), End: at.End(), Message: reason})
	}
}

// Explain registers code that calls Silent, and that runs only if a user asks why.
func (p *Pass) Explain(explain func()) { p.result.explain = append(p.result.explain, explain) }

// Directives returns the package's suppression comments.
func (p *Pass) Directives() []*Directive { return p.directives }

func (p *Pass) flush() {
	slices.SortStableFunc(p.findings, func(a, b Finding) int { return cmp.Compare(a.At.Pos(), b.At.Pos()) })
	for _, f := range slices.CompactFunc(p.findings, func(a, b Finding) bool { return a.At.Pos() == b.At.Pos() }) {
		if !p.silenced(f.At.Pos()) {
			p.emit(p.rule, f)
		} else {
			p.Silent(f.At, "a directive silences this finding: "+f.Message)
		}
	}
	if Options.Unused {
		p.reportUnused()
	}
}

// reportUnused is each rule's own job, because a pass cannot see which other rules are on.
func (p *Pass) reportUnused() {
	for _, d := range p.directives {
		if !d.nolint && d.silences(p.rule) && !slices.Contains(p.needed, d) {
			p.emit(directiveRule, Finding{At: d.Comment, Message: fmt.Sprintf(
				"this directive silences no %s finding and would hide a future one; remove it", p.rule)})
		}
	}
}

func (p *Pass) silenced(pos token.Pos) bool {
	at := p.Fset.Position(pos)
	silenced := false
	for _, d := range p.directives {
		if d.file == at.Filename && d.line == at.Line && d.silences(p.rule) {
			p.needed = append(p.needed, d)
			silenced = true
		}
	}
	return silenced
}

func (p *Pass) emit(rule string, f Finding) {
	file := source.FileAt(p.Pass, f.At.Pos())
	if file == nil || source.IsGenerated(file) {
		return
	}
	d := analysis.Diagnostic{Pos: f.At.Pos(), End: f.At.End(), Category: rule, Message: f.Message, URL: page(rule)}
	for _, place := range f.Related {
		if place.At != nil && place.At.Pos() != d.Pos {
			d.Related = append(d.Related,
				analysis.RelatedInformation{Pos: place.At.Pos(), End: place.At.End(), Message: place.Message})
		}
	}
	if f.Fix.Fix != nil {
		d.SuggestedFixes = []analysis.SuggestedFix{*f.Fix.Fix}
	} else {
		p.result.withheld[d.Pos] = f.Fix.Withheld
	}
	p.result.warnings[d.Pos] = f.Level == Warning
	p.Report(d)
}
