// Package finalizererr reports failed writes of a finalizer's removal that end in success.
package finalizererr

import (
	_ "embed"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/errfix"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/errflow"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/report"
)

//go:embed doc.md
var doc string

// Analyzer is the rule.
var Analyzer = report.Rule("finalizererr", doc, check, errflow.Analyzer)

func check(pass *report.Pass) {
	for _, loss := range errflow.Of(pass.Pass).LostWrites {
		pass.Add(report.Finding{
			At: loss.Call.Syntax(),
			Message: "the error of storing the finalizer's removal is lost, so nothing retries it and the object " +
				"stays Terminating; return it unless it is NotFound",
			Fix: errfix.Return(pass.Pass, loss, "updateErr"),
		})
	}
}
