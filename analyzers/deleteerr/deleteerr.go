// Package deleteerr reports failed deletes that end in success.
package deleteerr

import (
	_ "embed"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/errfix"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/finalizer"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/report"
)

//go:embed doc.md
var doc string

// Analyzer is the rule.
var Analyzer = report.Rule("deleteerr", doc, check, finalizer.Analyzer)

func init() {
	Analyzer.Flags.Var(&finalizer.Listed, "funcs",
		"more functions that delete, as a comma-separated `list` of import/path.Func or import/path.Type.Method")
}

func check(pass *report.Pass) {
	deletes := finalizer.Of(pass.Pass).Deletes
	for loss := range errfix.Repairs(pass.Pass, deletes.Lost, "deleteErr") {
		finding := report.Finding{At: loss.Call.Syntax(), Origins: loss.Origins, Message: problem(loss.Loss) + "; " + loss.Remedy, Fix: loss.Fix}
		if loss.Removal != nil {
			finding.Related = []report.Place{{At: loss.Removal.Source(), Message: "the finalizer is removed here"}}
		} else {
			finding.Level = report.Warning
		}
		pass.Add(finding)
	}
	pass.LeaveToImporters(deletes.Open)
	for _, excuse := range deletes.Excused {
		pass.Silent(excuse.Call.Syntax(), excuse.Reason)
	}
}

func problem(loss finalizer.Loss) string {
	lost := "the error of this delete is lost"
	if loss.Inside {
		lost = loss.Call.Name() + " drops the error of a delete"
	} else if model.Of(loss.Call.Symbol).Has(model.AwaitGroup) {
		lost = "the error of this group's delete is lost"
	}
	if loss.Removal != nil {
		return lost + " and the finalizer is removed anyway, so the object leaks"
	}
	return lost + ", so a failure ends in success and nothing retries it"
}
