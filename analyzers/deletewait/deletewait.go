// Package deletewait reports a deletion that waits, with nothing to end the wait.
package deletewait

import (
	_ "embed"
	"slices"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/deletion"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/flatir"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/report"
)

//go:embed doc.md
var doc string

// Analyzer is the rule.
var Analyzer = report.Rule("deletewait", doc, check, deletion.Analyzer)

func check(pass *report.Pass) {
	paths := deletion.Of(pass.Pass)
	pass.LeaveToImporters(paths.Open(func(i *flatir.Instr) bool { return i.IsRead() || i.Callee != nil && i.Callee.Verb == model.Delete }))
	for _, r := range paths.Reconcilers {
		for _, s := range r.SelfDeletes() {
			pass.Add(report.Finding{
				At: s.Syntax(), Origins: s.Origins(),
				Message: "the object deletes itself here and the pass ends ahead of the deletion branch, as every later pass will, " +
					"so it stays Terminating; test the deletion timestamp first",
			})
		}
		for _, wait := range r.Waits() {
			var problem string
			switch kind := wait.Kind.Name(); {
			case r.Owns && slices.Contains(r.Watches.Owned, wait.Kind) && !mayRemove(r):
				problem = "the finalizer waits for an owned " + kind + " that nothing here deletes, while the garbage collector waits for the finalizer, " +
					"so the object stays Terminating; delete the " + kind + " first"
			case !wait.Requeues && isUnwatched(r.Watches, wait.Kind):
				problem = "while this finds a " + kind + " the pass ends with the finalizer on, no requeue and no watch on that kind, " +
					"so the object stays Terminating after the " + kind + " has gone; ask for a requeue"
			default:
				pass.Silent(wait.Read.Syntax(), "a requeue, a watch or a delete may end this wait")
				continue
			}
			pass.Add(report.Finding{
				At: wait.Read.Syntax(), Origins: wait.Read.Origins(), Message: problem,
				Related: []report.Place{{At: wait.Removal.Syntax(), Message: "the finalizer is removed here"}},
			})
		}
	}
}

// mayRemove reports whether the deletion path may delete an object, or change something so that one goes.
func mayRemove(r *deletion.Reconciler) bool {
	return slices.ContainsFunc(r.Held.Steps, func(s *deletion.Step) bool {
		return s.Kind == deletion.LosesSight || s.Makes() || s.Kind == deletion.Deletes && !s.Outside
	})
}

// isUnwatched is false of pods where anything is owned, since their going shows in the status of a workload.
func isUnwatched(w deletion.Watches, kind model.Symbol) bool {
	return w.Complete && kind != "" && !kind.Under(model.Meta) && !slices.Contains(w.All, kind) && (!model.IsPod(kind) || len(w.Owned) == 0)
}
