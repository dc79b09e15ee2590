// Package tombstone reports an informer's delete handler that cannot take a tombstone.
package tombstone

import (
	"cmp"
	_ "embed"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/deletion"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/flatir"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/report"
)

//go:embed doc.md
var doc string

// Analyzer is the rule.
var Analyzer = report.Rule("tombstone", doc, check, deletion.Analyzer)

func check(pass *report.Pass) {
	pass.LeaveToImporters(deletion.Of(pass.Pass).Open(canReject))
	for _, h := range deletion.Of(pass.Pass).Handlers {
		paths := h.Tombstone.Paths(deletion.AnyWay, nil)
		rejection := cmp.Or(
			paths.First(func(s *deletion.Step) bool { return s.Kind == deletion.Rejects && s.Type == deletion.TombstonePointer }),
			paths.First(deletion.Is(deletion.Rejects)))
		if rejection == nil {
			pass.Silent(h.Func.Source(), "nothing that this delete handler does with its argument fails on a tombstone")
			continue
		}
		harm, why := judge(h, paths)
		if why != "" {
			pass.Silent(rejection.Syntax(), why)
			continue
		}
		problem, remedy := "this fails on the cache.DeletedFinalStateUnknown that follows a missed watch event", "unwrap its Obj first"
		switch {
		case rejection.Type == deletion.TombstonePointer:
			problem, remedy = "informers pass cache.DeletedFinalStateUnknown by value, so this test for a pointer never holds", "test for the value"
		case paths.First(deletion.Is(deletion.Unwraps)) != nil:
			remedy = "go on with the object that is unwrapped"
		case keyFunction(rejection) != "":
			remedy = "use cache." + keyFunction(rejection)
		}
		finding := report.Finding{
			At:      rejection.Syntax(),
			Origins: rejection.Origins(),
			Message: problem + ", and the delete handler " + harm + "; " + remedy,
			Fix:     repair(pass.Pass, h, rejection),
		}
		if harm != panics {
			finding.Level = report.Warning
		}
		pass.Add(finding)
	}
}

const panics = "panics"

// judge compares what a handler does with a tombstone to what it does with an object.
func judge(h deletion.Handler, paths deletion.Paths) (harm, why string) {
	plain := h.Object.Paths(deletion.WhenAbsent, nil)
	withObject, withTombstone := h.Object.Paths(deletion.AnyWay, nil).Sites(), paths.Sites()
	if h.Tombstone.Paths(deletion.WhenAbsent, nil).First(func(s *deletion.Step) bool {
		return s.Kind == deletion.Panics && (s.Instr().Op != flatir.Stop || !withObject.Has(s.Site))
	}) != nil {
		return panics, ""
	}
	acts := deletion.Is(deletion.Changes, deletion.Creates, deletion.Updates, deletion.WritesStatus, deletion.Deletes)
	switch {
	case paths.First(deletion.Is(deletion.Unwraps)) != nil:
		return "", "the tombstone is unwrapped, or handed to code out of view"
	case paths.First(func(s *deletion.Step) bool { return acts(s) && !withObject.Has(s.Site) }) != nil:
		return "", "the failure's path does something of its own"
	case plain.First(func(s *deletion.Step) bool { return acts(s) && !withTombstone.Has(s.Site) }) == nil:
		return "", "at most a log line is lost"
	}
	return "skips the delete", ""
}

// keyFunction returns the DeletionHandling form of the function that a step calls, if it has one.
func keyFunction(s *deletion.Step) string {
	if callee := s.Instr().Callee; callee != nil {
		return model.TombstoneForm(callee.Name)
	}
	return ""
}
