// Package finalizerorder reports cleanup that runs after the finalizer's removal has been stored.
package finalizerorder

import (
	_ "embed"
	"slices"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/deletion"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/finalizer"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/flatir"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/report"
)

//go:embed doc.md
var doc string

// Analyzer is the rule.
var Analyzer = report.Rule("finalizerorder", doc, check, deletion.Analyzer, finalizer.Analyzer)

func check(pass *report.Pass) {
	pass.LeaveToImporters(deletion.Of(pass.Pass).Open(func(i *flatir.Instr) bool {
		return i.Callee != nil && (i.Callee.Cleans || i.Callee.Does.Meets(model.Deleting))
	}))
	for _, r := range deletion.Of(pass.Pass).Reconcilers {
		guarded := r.Held.LeadingTo(deletion.AnyWay, func(s *deletion.Step) bool {
			return s.Kind == deletion.Edits && s.Removes() || s.Kind == deletion.LosesSight
		})
		before := r.Held.Paths(deletion.Surely, deletion.IsRelease)
		for _, write := range before.Steps {
			if write.Kind == deletion.HandsOn || !deletion.IsRelease(write) || slices.ContainsFunc(write.Edits, func(e *deletion.Edit) bool { return r.LiveSites.Has(e.Site) }) {
				continue
			}
			for _, cleanup := range deletion.From(write.Outcome(deletion.Plainly), deletion.WhenAbsent, nil).Steps {
				if cleanup.Kind != deletion.Deletes {
					continue
				}
				at := cleanup.Beside(write.Site)
				if why := excuse(pass, r, cleanup, guarded); why != "" {
					pass.Silent(at.Syntax(), why)
					continue
				}
				pass.Add(report.Finding{
					At: at.Syntax(), Origins: at.Origins(),
					Message: "this cleanup runs after the finalizer's removal has been stored, when the object is gone, " +
						"so a failure or a restart is never retried; clean up first, and remove the finalizer last",
					Related: []report.Place{{At: write.Syntax(), Message: "the removal is stored here"}},
				})
				break
			}
		}
	}
}

func excuse(pass *report.Pass, r *deletion.Reconciler, cleanup *deletion.Step, guarded func(*deletion.Step) bool) string {
	switch {
	case cleanup.Subject:
		return "the object that lost the finalizer is the one that is deleted"
	case guarded(cleanup):
		return "the removal of another finalizer may still follow"
	case r.LiveSites.Has(cleanup.Site):
		return "a live object runs this too, so it is no cleanup"
	case !cleanup.Outside && isLost(pass, cleanup):
		return "the error of this delete is dropped, which is deleteerr's finding"
	}
	return ""
}

func isLost(pass *report.Pass, cleanup *deletion.Step) bool {
	for at := range cleanup.Here().Outward() {
		if slices.ContainsFunc(finalizer.Of(pass.Pass).Deletes.Lost, func(loss finalizer.Loss) bool { return loss.Call.CallInstruction == at.Instr().Source() }) {
			return true
		}
	}
	return false
}
