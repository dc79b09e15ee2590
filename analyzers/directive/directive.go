// Package directive reports suppression comments that are malformed.
package directive

import (
	_ "embed"
	"fmt"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/report"
)

//go:embed doc.md
var doc string

// Analyzer is the directive rule.
var Analyzer = report.Rule("directive", doc, check)

func init() {
	Analyzer.Flags.BoolVar(&report.Options.Nolint, "nolint", report.Options.Nolint,
		"let //nolint:shutdownlint silence findings")
	Analyzer.Flags.BoolVar(&report.Options.Unused, "unused", report.Options.Unused,
		"report a directive that silences nothing")
}

func check(pass *report.Pass) {
	for _, d := range pass.Directives() {
		if message := fault(d); message != "" {
			pass.Add(report.Finding{At: d.Comment, Message: message})
		}
	}
}

func fault(d *report.Directive) string {
	switch unknown := d.Unknown(); {
	case d.Misspelt != "":
		return "this directive is misspelt, so it silences nothing; start it with " + d.Misspelt + ", with no space after the slashes"
	case len(unknown) > 0:
		return fmt.Sprintf("this directive names the unknown rule %q, so it silences nothing; use a name from `shutdownlint rules`", unknown[0])
	case d.LacksReason():
		return "this directive gives no reason, so it silences nothing; write //shutdownlint:ignore RULE and then why the code is right"
	}
	return ""
}
