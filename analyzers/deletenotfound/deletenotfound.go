// Package deletenotfound reports deletes whose NotFound keeps a finalizer in place.
package deletenotfound

import (
	_ "embed"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/errfix"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/finalizer"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/report"
)

//go:embed doc.md
var doc string

// Analyzer is the rule.
var Analyzer = report.Rule("deletenotfound", doc, check, finalizer.Analyzer)

func check(pass *report.Pass) {
	found := finalizer.Of(pass.Pass)
	for _, blocker := range found.Blockers {
		from, remedy := "this delete", "ignore NotFound"
		if blocker.Inside {
			from, remedy = "the delete in "+blocker.Call.Name(), "ignore NotFound there"
		}
		pass.Add(report.Finding{
			At: blocker.Call.Syntax(), Origins: blocker.Origins,
			Message: "NotFound from " + from + " is returned ahead of the finalizer's removal, so once the object " +
				"is gone its parent stays Terminating; " + remedy,
			Related: []report.Place{{At: blocker.Removal.Source(), Message: "this removal is then never reached"}},
			Fix:     errfix.IgnoreNotFound(pass.Pass, blocker),
		})
	}
	pass.LeaveToImporters(found.OpenBlockers)
	for _, excuse := range found.NoBlockers {
		pass.Silent(excuse.Call.Syntax(), excuse.Reason)
	}
}
