// Package deletefallthrough reports a deletion branch that runs on into the code for live objects.
package deletefallthrough

import (
	_ "embed"
	"slices"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/deletion"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/edit"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/report"
)

//go:embed doc.md
var doc string

// Analyzer is the rule.
var Analyzer = report.Rule("deletefallthrough", doc, check, deletion.Analyzer)

var strict bool

func init() {
	Analyzer.Flags.BoolVar(&strict, "strict", false, "also report a reconciler that creates owned objects and never tests the deletion timestamp")
}

func check(pass *report.Pass) {
	paths := deletion.Of(pass.Pass)
	for _, r := range paths.Reconcilers {
		found := r.Fallthroughs()
		for _, f := range found {
			again := "creates or changes other objects"
			if f.Remake.Adds() {
				again = "adds the finalizer again"
			}
			pass.Add(report.Finding{
				At: f.Branch.Syntax(),
				Message: "after the finalizer's removal the pass goes on as for a live object and " + again +
					", so what was cleaned up comes back; return once the object is being deleted",
				Related: []report.Place{
					{At: f.Removal.Syntax(), Message: "the finalizer is removed here"},
					{At: f.Remake.Syntax(), Message: "and the pass comes here"},
				},
				Fix: endBranch(pass.Pass, r, f),
			})
		}
		if len(found) == 0 {
			checkNextPass(pass, r)
		}
	}
	if strict || slices.ContainsFunc(pass.Directives(), func(d *report.Directive) bool { return slices.Contains(d.Rules, "deletefallthrough") }) {
		checkHeedless(pass, paths)
	}
}

// checkNextPass reports a branch that ends only the pass which removes the finalizer:
//
//	if !obj.DeletionTimestamp.IsZero() {
//		if controllerutil.RemoveFinalizer(obj, name) { return ctrl.Result{}, r.Update(ctx, obj) }
//	}
//	r.Create(ctx, owned)
func checkNextPass(pass *report.Pass, r *deletion.Reconciler) {
	held := r.Held.Paths(deletion.Surely, nil)
	removal := held.First(func(s *deletion.Step) bool { return s.Removes() && !r.LiveSites.Has(s.Site) })
	if removal == nil {
		return
	}
	released := r.Released.Paths(deletion.WhenAbsent, deletion.Is(deletion.LosesSight))
	create := firstOwnedCreate(released)
	if create == nil || !r.LiveSites.Has(create.Site) || released.First((*deletion.Step).Adds) != nil ||
		r.Held.Paths(deletion.AnyWay, nil).Sites().Has(create.Site) {
		pass.Silent(removal.Syntax(), "nothing that a live object runs creates or changes another object after this removal")
		return
	}
	test := r.Parting(held, removal).Beside(create.Site)
	pass.Add(report.Finding{
		At: test.Syntax(), Level: report.Warning,
		Message: "this branch ends the pass only while the finalizer is there, so under foreground deletion later passes " +
			"create the owned objects again as fast as they go; return for every object that is being deleted",
		Related: []report.Place{{At: create.Syntax(), Message: "an owned object is created here"}},
		Fix:     endLaterPasses(pass.Pass, r, test, removal),
	})
}

func checkHeedless(pass *report.Pass, paths *deletion.Package) {
	graphs := paths.Heedless(pass.Pass)
	for _, r := range paths.Reconcilers {
		graphs = append(graphs, r.Released)
	}
	for _, g := range graphs {
		create := firstOwnedCreate(g.Paths(deletion.WhenAbsent, nil))
		switch {
		case create == nil, slices.ContainsFunc(g.Steps, deletion.Is(deletion.Tests)):
		case !strict:
			pass.Withhold(create.Syntax())
		default:
			pass.Add(report.Finding{
				At: create.Syntax(), Origins: create.Origins(), Level: report.Warning,
				Message: "this reconciler creates an owned object and never tests the deletion timestamp, " +
					"so under foreground deletion it makes the object again as fast as it goes; return early for an owner that is being deleted",
				Fix: edit.Withhold("there is no deletion branch to end"),
			})
		}
	}
}

// firstOwnedCreate returns the nearest create that follows the making of an owner reference to the subject, or nil.
func firstOwnedCreate(paths deletion.Paths) *deletion.Step {
	for _, owns := range paths.Steps {
		if owns.Kind != deletion.Owns {
			continue
		}
		if create := deletion.From(owns, deletion.WhenAbsent, nil).First(func(s *deletion.Step) bool { return s.Kind == deletion.Creates && s.Makes() }); create != nil {
			return create
		}
	}
	return nil
}
