// Package deletegate reports a read of another object whose NotFound keeps a finalizer in place for ever.
package deletegate

import (
	_ "embed"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/deletion"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/flatir"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/report"
)

//go:embed doc.md
var doc string

// Analyzer is the rule.
var Analyzer = report.Rule("deletegate", doc, check, deletion.Analyzer)

func check(pass *report.Pass) {
	pass.LeaveToImporters(deletion.Of(pass.Pass).Open((*flatir.Instr).IsRead))
	for _, r := range deletion.Of(pass.Pass).Reconcilers {
		for _, gate := range r.Gates() {
			if gate.Excuse != "" {
				pass.Silent(gate.Read.Syntax(), gate.Excuse)
				continue
			}
			pass.Add(report.Finding{
				At: gate.Read.Syntax(), Origins: gate.Read.Origins(),
				Message: "NotFound from this read ends the pass ahead of the finalizer's removal, so if " + gate.Object() +
					" goes first, as when a namespace is deleted, the object stays Terminating; while it is being deleted, go on without what is gone",
				Related: []report.Place{{At: gate.Removal.Syntax(), Message: "the finalizer is removed here"}},
			})
		}
	}
}
