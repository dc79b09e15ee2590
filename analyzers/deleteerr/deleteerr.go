// Package deleteerr reports failed deletes that end in success.
package deleteerr

import (
	_ "embed"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/errfix"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/errflow"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/report"
)

//go:embed doc.md
var doc string

// Analyzer is the rule.
var Analyzer = report.Rule("deleteerr", doc, check, errflow.Analyzer)

func init() {
	Analyzer.Flags.Var(&errflow.Listed, "funcs",
		"more functions that delete, as a comma-separated `list` of import/path.Func or import/path.Type.Method")
}

func check(pass *report.Pass) {
	for _, loss := range errflow.Of(pass.Pass).LostDeletes {
		finding := report.Finding{At: loss.Call.Syntax(), Message: message(loss), Fix: errfix.Return(pass.Pass, loss, "deleteErr")}
		if loss.Removal != nil {
			finding.Related = []report.Place{{At: loss.Removal.Source(), Message: "the finalizer is removed here"}}
		}
		pass.Add(finding)
	}
}

func message(loss errflow.Loss) string {
	problem, remedy := "the error of this delete is lost", "return it unless it is NotFound"
	if loss.Inside {
		problem, remedy = loss.Call.Name()+" drops the error of a delete", "have it return the error, and return that unless it is NotFound"
	}
	if loss.Removal != nil {
		return problem + " and the finalizer is removed anyway, so the object leaks; " + remedy
	}
	return problem + ", so a failure ends in success and nothing retries it; " + remedy
}
