// Package deletegate reports a read of another object whose NotFound keeps a finalizer in place for ever.
package deletegate

import (
	_ "embed"
	"go/ast"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/deletion"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/flatir"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/report"
)

//go:embed doc.md
var doc string

// Analyzer is the rule.
var Analyzer = report.Rule("deletegate", doc, check, deletion.Analyzer)

var strict bool

func init() {
	Analyzer.Flags.BoolVar(&strict, "strict", false, "report an object of any kind, in any namespace; to enable the rule by name, or all rules, does so too")
}

// A dependency is one kind of object behind one call, however many reads of it that makes.
type dependency struct {
	call ast.Node
	kind model.Symbol
}

func check(pass *report.Pass) {
	paths, reported := deletion.Of(pass.Pass), map[dependency]bool{}
	pass.LeaveToImporters(paths.Open((*flatir.Instr).IsRead))
	for _, r := range paths.Reconcilers {
		for _, gate := range r.Gates() {
			switch on := (dependency{gate.Read.Syntax(), gate.Read.Type}); {
			case gate.Excuse != "":
				pass.Silent(on.call, gate.Excuse)
			case !strict && (!model.IsConfiguration(on.kind) || !gate.Read.Nearby || paths.Guards(on.kind)):
				pass.Withhold(on.call)
				pass.Silent(on.call, gate.Object()+" may be sure to outlast this object; -enable deletegate reports it")
			case !reported[on]:
				reported[on] = true
				pass.Add(report.Finding{
					At: on.call, Origins: gate.Read.Origins(),
					Message: "NotFound from this read ends the pass ahead of the finalizer's removal, so if " + gate.Object() +
						" goes first, as when a namespace is deleted, the object stays Terminating; while it is being deleted, go on without what is gone",
					Related: []report.Place{{At: gate.Removal.Syntax(), Message: "the finalizer is removed here"}},
				})
			}
		}
	}
}
