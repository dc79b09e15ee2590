// Package finalizerstore reports a change of an object's finalizers that is never stored.
package finalizerstore

import (
	_ "embed"
	"go/ast"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/deletion"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/edit"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/flatir"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/report"
)

//go:embed doc.md
var doc string

// Analyzer is the rule.
var Analyzer = report.Rule("finalizerstore", doc, check, deletion.Analyzer)

func check(pass *report.Pass) {
	pass.LeaveToImporters(deletion.Of(pass.Pass).Open((*flatir.Instr).IsEdit))
	paths := deletion.Of(pass.Pass)
	fates := map[ast.Node]*fate{}
	for _, r := range paths.Reconcilers {
		for _, g := range r.Graphs() {
			follow(g, fates)
		}
		checkNames(pass, r, paths)
	}
	for _, g := range paths.Others {
		follow(g, fates)
	}
	for at, f := range fates {
		if f.excuse != "" {
			pass.Silent(at, f.excuse)
			continue
		}
		finding := report.Finding{At: at, Origins: f.edit.Origins(), Message: f.message(), Fix: edit.Withhold("where to write the object is the author's choice")}
		if f.emptyPatch != nil {
			finding.Related = []report.Place{{At: f.emptyPatch.Syntax(), Message: "this patch leaves the change out"}}
			finding.Fix = copyFirst(pass.Pass, at)
		}
		pass.Add(finding)
	}
}

// A fate is what becomes of the edits that one line makes, on all paths.
type fate struct {
	edit        *deletion.Edit
	excuse      string
	emptyPatch  *deletion.Step
	statusWrite bool
}

func follow(g *deletion.Graph, fates map[ast.Node]*fate) {
	of := func(e *deletion.Edit) *fate {
		at := lineOf(e.Site).Syntax()
		if fates[at] == nil {
			fates[at] = &fate{edit: e}
		}
		return fates[at]
	}
	for _, s := range g.Steps {
		for _, e := range s.InBase {
			of(e).emptyPatch = s
		}
		for _, e := range s.Edits {
			switch f := of(e); {
			case s.Stores() && s.Kind != deletion.HandsOn:
				f.excuse = "the change is stored at " + s.Where()
			case f.excuse != "":
			case s.Kind == deletion.HandsOn, e.Lost:
				f.excuse = "code out of view has the object, and may store it"
			case e.Kind == flatir.Rewrites:
				f.excuse = "nothing tells how the new list differs"
			case !e.Read:
				f.excuse = "the object was not read from the API server"
			case isImported(e):
				f.excuse = "the object is another package's own"
			default:
				f.statusWrite = f.statusWrite || deletion.From(s, deletion.Plainly, nil).First(deletion.Is(deletion.WritesStatus)) != nil
			}
		}
	}
}

// isImported reports whether an imported package both read and edited the object, and so has reported it.
func isImported(e *deletion.Edit) bool { return !e.Beside(e.ReadAt).Frame.Own }

// lineOf returns an edit, or the call of the helper that does nothing but make it.
func lineOf(at deletion.Site) deletion.Site {
	for at.Frame.Caller.Frame != nil && at.Frame.Func.Traits&(flatir.Requests|flatir.CallsOut) == 0 && !at.Frame.Func.IsLiteral() {
		at = at.Frame.Caller
	}
	return at.Here()
}

func (f *fate) message() string {
	change, harm := "removal", "the object stays Terminating"
	if f.edit.Kind == flatir.Adds {
		change, harm = "addition", "the object can go without its cleanup"
	}
	problem, remedy := "is never stored", "update or patch this copy of the object before it is read or written again"
	if f.emptyPatch != nil {
		problem, remedy = "is in the patch's base too", "copy the base before the change"
	} else if f.statusWrite {
		problem, remedy = "is followed by a write of the status, which drops it", "write the status first, then change the finalizer and update the object"
	}
	return "the finalizer's " + change + " " + problem + ", so " + harm + "; " + remedy
}
