package policy

import (
	"cmp"

	"golang.org/x/tools/go/analysis"

	"github.com/shutdownlint/shutdownlint/internal/baseline"
	"github.com/shutdownlint/shutdownlint/internal/finding"
)

// Filter returns the findings to report, each with the level that the user gives it, and the entries
// of the baseline that hide others.
func (p *Policy) Filter(findings []finding.Finding) (reported []finding.Finding, matched []baseline.Entry) {
	for _, f := range findings {
		if !p.Config.Excludes(f.File, f.Rule) {
			f.Level = cmp.Or(p.Config.Levels[f.Rule], f.Level)
			reported = append(reported, f)
		}
	}
	return p.Baseline.Match(reported)
}

// Run runs a rule, and hands what Filter leaves of its diagnostics to report.
func (p *Policy) Run(rule *analysis.Analyzer, pass *analysis.Pass, report func(analysis.Diagnostic, finding.Level)) (any, error) {
	var diagnostics []analysis.Diagnostic
	collecting := *pass
	collecting.Report = func(d analysis.Diagnostic) { diagnostics = append(diagnostics, d) }
	result, err := rule.Run(&collecting)

	var findings []finding.Finding
	sources := map[finding.Place]analysis.Diagnostic{}
	for _, d := range diagnostics {
		at := pass.Fset.Position(d.Pos)
		place := finding.Place{File: at.Filename, Line: at.Line, Column: at.Column, Message: d.Message}
		findings, sources[place] = append(findings, finding.Finding{Rule: d.Category, Place: place, Traits: finding.TraitsOf(result, d)}), d
	}
	reported, _ := p.Filter(findings)
	for _, f := range reported {
		report(sources[f.Place], f.Level)
	}
	return result, err
}

// Filtered returns copies of the rules that report only what Filter leaves, for a host that has no levels.
func (p *Policy) Filtered(rules []*analysis.Analyzer) []*analysis.Analyzer {
	copies := make([]*analysis.Analyzer, len(rules))
	for i, rule := range rules {
		copies[i] = new(*rule)
		copies[i].Run = func(pass *analysis.Pass) (any, error) {
			return p.Run(rule, pass, func(d analysis.Diagnostic, _ finding.Level) { pass.Report(d) })
		}
	}
	return copies
}
