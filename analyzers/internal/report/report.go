// Package report is the one way out for a finding. It applies suppression, leaves generated
// files alone, drops repeats and links to the rule's page.
package report

import (
	"cmp"
	"go/ast"
	"go/token"
	"reflect"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/edit"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/limit"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/source"
	"github.com/shutdownlint/shutdownlint/internal/finding"
)

const manual = "https://github.com/shutdownlint/shutdownlint/blob/main/docs/rules/"

// Rule returns the analyzer of a rule. doc is the rule's page in Markdown, and its first line is
// the summary. check runs on the user's own packages only.
func Rule(name, doc string, check func(*Pass), requires ...*analysis.Analyzer) *analysis.Analyzer {
	return &analysis.Analyzer{
		Name:       name,
		Doc:        doc,
		URL:        page(name),
		Requires:   append(requires, directivesAnalyzer, modelsAnalyzer, source.Memo, limit.Analyzer),
		ResultType: reflect.TypeFor[*Result](),
		Run: func(pass *analysis.Pass) (any, error) {
			result := &Result{withheld: map[token.Pos]edit.Reason{}, traits: map[reported]finding.Traits{}}
			if source.IsOwn(pass) {
				p := &Pass{Pass: pass, result: result, rule: name, directives: pass.ResultOf[directivesAnalyzer].(directives), twins: map[string]int{}}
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
	traits   map[reported]finding.Traits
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

// Traits returns the level and the fingerprint of one of the rule's diagnostics.
func (r *Result) Traits(d analysis.Diagnostic) finding.Traits {
	return r.traits[reported{d.Pos, d.Message}]
}

type reported struct {
	pos     token.Pos
	message string
}

// A Pass is a rule's view of one package.
type Pass struct {
	*analysis.Pass
	result     *Result
	rule       string
	directives directives
	findings   []Finding
	needed     []*Directive
	muted      []token.Pos    // where a directive is the only reason for silence
	twins      map[string]int // the findings so far, by the hash of their fingerprint
}

// A Finding is one defect.
type Finding struct {
	At      analysis.Range
	Message string // the problem, its consequence and the remedy, in one line
	Level   Level
	Related []Place
	Fix     edit.Result
	// Origins says where the defect lies, if that may be elsewhere than At. A directive there silences
	// it. Each origin in another package gets a finding of its own, which names it, unless CuredHere.
	Origins   []source.Origin
	CuredHere bool // one change at At does for every origin

	imported source.Origin // the one that this finding names
}

// A Level says whether a finding matters less than its rule's others. The rule's own is in package catalog.
type Level uint8

// The levels.
const (
	AsRule  Level = iota
	Warning       // a shape that is true, but often tolerated
)

// A Place explains a finding. One whose At is nil, as for code of another package, is left out.
type Place struct {
	At      ast.Node
	Message string
}

// Add reports a finding. Of several at one position and with one origin the first counts.
func (p *Pass) Add(f Finding) { p.findings = append(p.findings, f) }

// Withhold notes a finding that only an option would report, so that a directive on it is not
// called unused.
func (p *Pass) Withhold(at analysis.Range) { p.silenced(at.Pos()) }

// Silent notes why the rule has no finding at a place that it looked at, for `shutdownlint why`. The
// reason is a clause such as "the context leaves view at x.go:31". A nil place or an empty reason is left out.
func (p *Pass) Silent(at ast.Node, reason string) {
	if at != nil && reason != "" && !slices.Contains(p.muted, at.Pos()) {
		p.result.notes = append(p.result.notes, analysis.RelatedInformation{Pos: at.Pos(), End: at.End(), Message: reason})
	}
}

// Explain registers code that calls Silent, and that runs only if a user asks why.
func (p *Pass) Explain(explain func()) { p.result.explain = append(p.result.explain, explain) }

// Directives returns the package's suppression comments.
func (p *Pass) Directives() []*Directive { return p.directives.own }

func (p *Pass) flush() {
	slices.SortStableFunc(p.findings, func(a, b Finding) int { return cmp.Compare(a.At.Pos(), b.At.Pos()) })
	var last []Finding // those at the position of the latest
	for _, whole := range p.findings {
		if len(last) > 0 && last[0].At.Pos() != whole.At.Pos() {
			last = nil
		}
		for _, f := range p.byOrigin(whole) {
			if slices.ContainsFunc(last, f.repeats) {
				continue
			}
			if last = append(last, f); p.silenced(f.At.Pos()) {
				p.mute(f, "a directive")
			} else {
				p.emit(p.rule, f)
			}
		}
	}
	if Options.Unused {
		p.reportUnused()
	}
}

func (p *Pass) mute(f Finding, directive string) {
	p.Silent(f.At, directive+" silences this finding: "+f.Message)
	p.muted = append(p.muted, f.At.Pos())
}

// repeats reports whether a finding adds nothing to an earlier one at its position. Two fixes there would collide.
func (f Finding) repeats(earlier Finding) bool {
	return f.CuredHere || f.imported == earlier.imported || f.imported.Line == 0 || earlier.imported.Line == 0 || f.Fix.Fix != nil
}

func (p *Pass) silenced(pos token.Pos) bool {
	at := p.Fset.Position(pos)
	return p.silencedLine(at.Filename, at.Line)
}

// silencedLine reports whether directives cover a line of the package, and counts those as used.
func (p *Pass) silencedLine(file string, line int) bool {
	silenced := false
	for _, d := range p.directives.own {
		if d.reach.covers(file, line) && d.silences(p.rule) {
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
	p.result.traits[reported{d.Pos, d.Message}] = p.traits(rule, f)
	p.Report(d)
}
