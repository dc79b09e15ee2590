// Package deletenotfound reports deletes whose NotFound keeps a finalizer in place.
package deletenotfound

import (
	_ "embed"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/errfix"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/errflow"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/report"
)

//go:embed doc.md
var doc string

// Analyzer is the rule.
var Analyzer = report.Rule("deletenotfound", doc, check, errflow.Analyzer)

func check(pass *report.Pass) {
	for _, blocker := range errflow.Of(pass.Pass).Blockers {
		finding := report.Finding{
			At: blocker.Call.Syntax(),
			Message: "NotFound from this delete is returned ahead of the finalizer's removal, so once the object " +
				"is gone its parent stays Terminating; ignore NotFound",
			Related: []report.Place{{At: blocker.Removal.Source(), Message: "this removal is then never reached"}},
		}
		if blocker.Fixable {
			finding.Fix = errfix.IgnoreNotFound(pass.Pass, blocker.Call.Syntax())
		}
		pass.Add(finding)
	}
}
