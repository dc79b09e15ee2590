package finalizerstore

import (
	"fmt"
	"slices"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/deletion"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/edit"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/flatir"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/report"
)

// checkNames reports a reconciler that adds one name, and removes only one that it never adds.
func checkNames(pass *report.Pass, r *deletion.Reconciler, paths *deletion.Package) {
	added, removed := map[string]*deletion.Edit{}, map[string]*deletion.Edit{}
	for _, g := range r.Graphs() {
		for _, s := range g.Steps {
			switch {
			case s.Kind == deletion.LosesSight:
				return
			case s.Kind == deletion.Edits && s.Adds():
				added[s.Edits[0].Name] = s.Edits[0]
			case s.Kind == deletion.Edits && s.Removes():
				removed[s.Edits[0].Name] = s.Edits[0]
			}
		}
	}
	if len(added) != 1 || added[""] != nil || removed[""] != nil {
		return
	}
	for name, add := range added {
		if isRemovedAnywhere(paths, add) {
			return
		}
		for other, removal := range removed {
			pass.Add(report.Finding{
				At: namedAt(removal).Syntax(),
				Message: fmt.Sprintf("this removes the finalizer %q, but the reconciler adds %q and never removes that, "+
					"so the object stays Terminating; remove the name that is added", other, name),
				Related: []report.Place{{At: namedAt(add).Syntax(), Message: "the finalizer is added here"}},
				Fix:     edit.Withhold("either name may be the one that is meant"),
			})
		}
	}
}

func namedAt(e *deletion.Edit) deletion.Site {
	for at := range e.Outward() {
		if at.Frame.Own && slices.ContainsFunc(at.Frame.Func.Consts, func(c flatir.Const) bool { return c.Text == e.Name }) {
			return at
		}
	}
	return lineOf(e.Site)
}

func isRemovedAnywhere(paths *deletion.Package, add *deletion.Edit) bool {
	graphs := slices.Clone(paths.Others)
	for _, r := range paths.Reconcilers {
		graphs = append(graphs, r.Graphs()...)
	}
	return slices.ContainsFunc(graphs, func(g *deletion.Graph) bool {
		return slices.ContainsFunc(g.Steps, func(s *deletion.Step) bool {
			return s.Kind == deletion.Edits && s.Edits[0].Kind == flatir.Removes && s.Edits[0].Name == add.Name
		})
	})
}
