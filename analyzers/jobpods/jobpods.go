// Package jobpods reports a Job that is deleted with no propagation policy, so that its pods run on.
package jobpods

import (
	_ "embed"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/propagation"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/report"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/source"
)

//go:embed doc.md
var doc string

// Analyzer is the rule.
var Analyzer = report.Rule("jobpods", doc, check, propagation.Analyzer)

func check(pass *report.Pass) {
	found := propagation.Of(pass.Pass)
	pass.LeaveToImporters(found.Open)
	for _, d := range found.Deletes {
		if d.Excuse != "" {
			pass.Silent(d.Call.Syntax(), d.Excuse)
			continue
		}
		pass.Add(report.Finding{
			At: d.Call.Syntax(), Origins: []source.Origin{d.Origin},
			Message: "this " + d.Kind + " is deleted with no propagation policy, so its pods are orphaned and running ones run on; " +
				"set the policy Background, or Orphan to say that this is meant",
		})
	}
}
