// Package finalizererr reports failed writes of a finalizer's removal that end in success.
package finalizererr

import (
	_ "embed"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/deletion"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/errfix"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/finalizer"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/report"
)

//go:embed doc.md
var doc string

// Analyzer is the rule.
var Analyzer = report.Rule("finalizererr", doc, check, finalizer.Analyzer, deletion.Analyzer)

func check(pass *report.Pass) {
	writes := finalizer.Of(pass.Pass).Writes
	var lost []finalizer.Loss
	for _, loss := range writes.Lost {
		if deletion.Of(pass.Pass).ReleasesOnlyLive(loss.Call.CallInstruction) {
			pass.Silent(loss.Call.Syntax(), "only a live object loses its finalizer here, and the deletion branch removes it anew")
		} else {
			lost = append(lost, loss)
		}
	}
	for loss := range errfix.Repairs(pass.Pass, lost, "updateErr") {
		problem := "the error of storing the finalizer's removal is lost"
		if loss.Inside {
			problem = loss.Call.Name() + " drops the error of storing the finalizer's removal"
		}
		pass.Add(report.Finding{
			At:      loss.Call.Syntax(),
			Origins: loss.Origins,
			Message: problem + ", so nothing retries it and the object stays Terminating; " + loss.Remedy,
			Fix:     loss.Fix,
		})
	}
	pass.LeaveToImporters(writes.Open)
	for _, excuse := range writes.Excused {
		pass.Silent(excuse.Call.Syntax(), excuse.Reason)
	}
}
