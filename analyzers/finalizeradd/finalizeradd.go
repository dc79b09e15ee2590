// Package finalizeradd reports a finalizer that is added to an object which may be under deletion.
package finalizeradd

import (
	_ "embed"
	"slices"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/deletion"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/flatir"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/report"
)

//go:embed doc.md
var doc string

// Analyzer is the rule.
var Analyzer = report.Rule("finalizeradd", doc, check, deletion.Analyzer)

func check(pass *report.Pass) {
	pass.LeaveToImporters(deletion.Of(pass.Pass).Open((*flatir.Instr).IsEdit))
	for _, r := range deletion.Of(pass.Pass).Reconcilers {
		var tests []*deletion.Step
		for _, g := range r.Graphs() {
			tests = append(tests, slices.DeleteFunc(slices.Clone(g.Steps), func(s *deletion.Step) bool { return s.Kind != deletion.Tests })...)
		}
		reached := r.Released.Paths(deletion.WhenAbsent, deletion.Is(deletion.LosesSight))
		for _, add := range reached.Steps {
			if add.Kind != deletion.Edits || !add.Adds() {
				continue
			}
			if why := excuse(r, add, tests); why != "" {
				pass.Silent(add.Syntax(), why)
				continue
			}
			at := whereTested(add.Site, tests)
			pass.Add(report.Finding{
				At: at.Syntax(), Origins: add.Origins(),
				Message: "the finalizer is added even if the object is being deleted, which the API server refuses " +
					"on every retry while another finalizer holds the object; add it only while the deletion timestamp is zero",
				Related: []report.Place{{At: add.Syntax(), Message: "the finalizer is added here"}},
				Fix:     guard(pass.Pass, at, tests),
			})
		}
		pass.Explain(func() {
			sites := reached.Sites()
			for _, add := range r.Live.Steps {
				if add.Kind == deletion.Edits && add.Adds() && !sites.Has(add.Site) {
					pass.Silent(add.Syntax(), "no object that is being deleted is seen to get here")
				}
			}
		})
	}
}

func excuse(r *deletion.Reconciler, add *deletion.Step, tests []*deletion.Step) string {
	stored := deletion.From(add, deletion.WhenAbsent, nil).First(func(s *deletion.Step) bool {
		return s.Stores() && slices.Contains(s.Edits, add.Edits[0]) && (s.Kind != deletion.HandsOn || s.IsDeferred())
	})
	switch {
	case len(tests) == 0:
		return "this reconcile is not seen to test the deletion timestamp anywhere"
	case stored == nil:
		return "the add is not seen to be stored for an object that is being deleted"
	case followsState(r, add):
		return "a live object can lose this finalizer too, so it follows some state and not the deletion"
	case comesAfterRemoval(r, add):
		return "the deletion branch runs on to this add, which is deletefallthrough's finding"
	}
	return ""
}

// followsState reports whether the finalizer is kept for as long as some condition holds, deleted or not:
//
//	if len(obj.Status.Children) > 0 { controllerutil.AddFinalizer(obj, name) } else { controllerutil.RemoveFinalizer(obj, name) }
func followsState(r *deletion.Reconciler, add *deletion.Step) bool {
	return r.Live.Paths(deletion.WhenAbsent, nil).First(func(s *deletion.Step) bool {
		return s.Kind == deletion.Edits && s.Removes() && s.Deciding() == add.Deciding() && s.Edits[0].Name == add.Edits[0].Name
	}) != nil
}

// comesAfterRemoval reports whether a branch that deletefallthrough reports lies ahead of the add.
func comesAfterRemoval(r *deletion.Reconciler, add *deletion.Step) bool {
	return slices.ContainsFunc(r.Fallthroughs(), func(f deletion.Fallthrough) bool {
		return deletion.From(f.Removal, deletion.AnyWay, nil).Sites().Has(add.Site)
	})
}

// whereTested returns the add, or the call that leads to it, in the innermost function that tests the timestamp.
func whereTested(add deletion.Site, tests []*deletion.Step) deletion.Site {
	for at := range add.Outward() {
		if slices.ContainsFunc(tests, func(test *deletion.Step) bool { return test.In(at.Frame).Frame != nil }) {
			return at.Here()
		}
	}
	return add.Here()
}
