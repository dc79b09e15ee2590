// Package joined makes one analyzer of several rules, for hosts that apply all fixes at once. A rule's
// fix is right by itself, but two in a file may overlap, or disagree on an import.
package joined

import (
	"fmt"
	"go/token"
	"regexp"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/shutdownlint/shutdownlint/internal/finding"
	"github.com/shutdownlint/shutdownlint/internal/fix"
)

// Name is the analyzer's.
const Name = "shutdownlint"

// Analyzer reports what the rules do, with fixes of which any number can be applied together.
// Each message starts with its rule, and has no related places.
func Analyzer(rules []*analysis.Analyzer) *analysis.Analyzer {
	var requires []*analysis.Analyzer
	for _, rule := range rules {
		for _, required := range rule.Requires {
			if !slices.Contains(requires, required) {
				requires = append(requires, required)
			}
		}
	}
	return &analysis.Analyzer{
		Name: Name, Doc: "find shutdown defects in Kubernetes controllers", Requires: requires,
		Run: func(pass *analysis.Pass) (any, error) { return nil, run(pass, rules) },
	}
}

func run(pass *analysis.Pass, rules []*analysis.Analyzer) error {
	var found []*analysis.Diagnostic
	collecting := *pass
	collecting.Report = func(d analysis.Diagnostic) {
		d.Message = d.Category + ": " + d.Message
		d.Related = nil // golangci-lint makes each an issue of its own, which outlives //nolint and --fix
		found = append(found, &d)
	}
	for _, rule := range rules {
		collecting.Analyzer = rule
		if _, err := rule.Run(&collecting); err != nil {
			return fmt.Errorf("%s: %w", rule.Name, err)
		}
	}
	slices.SortStableFunc(found, func(a, b *analysis.Diagnostic) int { return int(a.Pos - b.Pos) })

	fixable := map[*token.File][]*analysis.Diagnostic{}
	for _, d := range found {
		if file := pass.Fset.File(d.Pos); len(d.SuggestedFixes) > 0 {
			fixable[file] = append(fixable[file], d)
		}
	}
	for file, diagnostics := range fixable {
		if err := reconcile(pass, file, diagnostics); err != nil {
			return err
		}
	}
	for _, d := range found {
		pass.Report(*d)
	}
	return nil
}

// hostComment matches a comment by which golangci-lint may drop one of our findings.
var hostComment = regexp.MustCompile(`//\s*nolint(:.*\b(all|shutdownlint)\b|\s)`)

// reconcile takes a fix away, until the next run, if it collides with an earlier one. Fixes that
// depend on one another each get the edit that makes them all, since hosts merge equal edits.
func reconcile(pass *analysis.Pass, file *token.File, diagnostics []*analysis.Diagnostic) error {
	if len(diagnostics) < 2 {
		return nil
	}
	src, err := pass.ReadFile(file.Name())
	if err != nil {
		return err
	}
	fixes := make([]*finding.Fix, len(diagnostics))
	for i, d := range diagnostics {
		fixes[i] = offsets(file, d.SuggestedFixes[0])
	}
	joint := fix.Join(src, fixes, importedName(pass))
	if !joint.Separable && hostComment.Match(src) {
		joint = fix.Joint{Fixes: fixes[:1], Separable: true} // or a silenced finding would be fixed too
	}
	for i, d := range diagnostics {
		switch {
		case !slices.Contains(joint.Fixes, fixes[i]):
			d.SuggestedFixes = nil
		case !joint.Separable:
			whole := analysis.TextEdit{Pos: file.Pos(0), End: file.Pos(len(src)), NewText: joint.Content}
			d.SuggestedFixes = []analysis.SuggestedFix{{Message: fixes[i].Message, TextEdits: []analysis.TextEdit{whole}}}
		}
	}
	return nil
}

func offsets(file *token.File, suggested analysis.SuggestedFix) *finding.Fix {
	converted := &finding.Fix{Message: suggested.Message}
	for _, edit := range suggested.TextEdits {
		converted.Edits = append(converted.Edits,
			finding.Edit{Start: file.Offset(edit.Pos), End: file.Offset(edit.End), Text: string(edit.NewText)})
	}
	return converted
}

func importedName(pass *analysis.Pass) func(path string) string {
	names := map[string]string{}
	for _, imported := range pass.Pkg.Imports() {
		names[imported.Path()] = imported.Name()
	}
	return func(path string) string { return names[path] }
}
