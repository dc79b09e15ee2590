package driver

import (
	"cmp"
	"go/token"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/shutdownlint/shutdownlint/internal/finding"
	"github.com/shutdownlint/shutdownlint/internal/load"
)

// convert makes a finding of a diagnostic. The result of the rule's pass may say why it has no fix.
func convert(fset *token.FileSet, p *load.Package, syntax load.Syntax, a *analysis.Analyzer, d analysis.Diagnostic, result any) finding.Finding {
	f := finding.Finding{Rule: cmp.Or(d.Category, a.Name), Place: place(fset, d.Pos, d.End, d.Message), Traits: finding.TraitsOf(result, d)}
	for _, related := range d.Related {
		if related.Pos.IsValid() {
			f.Related = append(f.Related, place(fset, related.Pos, related.End, related.Message))
		}
	}
	if len(d.SuggestedFixes) > 0 {
		f.Fix, f.NoFix = convertFix(fset, p, syntax, d.SuggestedFixes[0])
	} else if reasons, ok := result.(interface{ NoFix(token.Pos) string }); ok {
		f.NoFix = reasons.NoFix(d.Pos)
	}
	return f
}

func place(fset *token.FileSet, pos, end token.Pos, message string) finding.Place {
	from, to := fset.Position(pos), fset.Position(max(pos, end))
	return finding.Place{
		File: from.Filename, Line: from.Line, Column: from.Column, EndLine: to.Line, EndColumn: to.Column, Message: message,
	}
}

// convertFix returns the fix, or why the command cannot use it.
func convertFix(fset *token.FileSet, p *load.Package, syntax load.Syntax, suggested analysis.SuggestedFix) (*finding.Fix, string) {
	if len(suggested.TextEdits) == 0 {
		return nil, "the fix has no edit; " + pleaseReport
	}
	fix := &finding.Fix{Message: suggested.Message}
	for _, edit := range suggested.TextEdits {
		parsed := fset.File(edit.Pos)
		if parsed == nil || !slices.ContainsFunc(p.Files, func(file *load.File) bool { return file.Name == parsed.Name() }) {
			return nil, `the file imports "C", so the rules see only what cgo makes of it`
		}
		if parsed != fset.File(suggested.TextEdits[0].Pos) {
			return nil, "the fix would change several files"
		}
		text := syntax.Text[parsed.Name()]
		fix.Edits = append(fix.Edits, finding.Edit{
			File:  parsed.Name(),
			Start: text.Offset(parsed.Offset(edit.Pos)),
			End:   text.Offset(parsed.Offset(max(edit.Pos, edit.End))),
			Text:  text.Spelled(string(edit.NewText)),
		})
	}
	return fix, ""
}
