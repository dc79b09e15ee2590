// Package lookuperr reports a failed read that is taken for "already gone" ahead of a finalizer's removal.
package lookuperr

import (
	_ "embed"
	"slices"
	"sync"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/callgraph"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/deletion"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/errfix"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/errflow"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/finalizer"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/flatir"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/report"
)

//go:embed doc.md
var doc string

// Analyzer is the rule.
var Analyzer = report.Rule("lookuperr", doc, check, deletion.Analyzer, finalizer.Analyzer, callgraph.SitesAnalyzer)

func check(pass *report.Pass) {
	pass.LeaveToImporters(deletion.Of(pass.Pass).Open((*flatir.Instr).IsRead))
	var losses []finalizer.Loss
	problems := map[*callgraph.Site]string{}
	code := sync.OnceValue(func() *finalizer.Code { return finalizer.Of(pass.Pass).Code(pass.Pass) })
	for _, r := range deletion.Of(pass.Pass).Reconcilers {
		releases := r.Held.LeadingTo(deletion.AnyWay, deletion.MayRelease)
		reads := slices.DeleteFunc(r.Held.Paths(deletion.WhenAbsent, (*deletion.Step).Removes).Steps, func(s *deletion.Step) bool {
			return s.Kind != deletion.Reads && s.Kind != deletion.Lists || s.Subject
		})
		for _, read := range reads {
			call := callgraph.SitesOf(pass.Pass).At(read.Here().Instr().Source())
			removal, skipped, why := judge(r, read, releases)
			if why == "" && call != nil && code().Follow(call, errflow.Failure).Has(errflow.Signals) &&
				slices.ContainsFunc(reads, func(same *deletion.Step) bool { return same.Site == read.Site && mayFailPass(same) }) {
				why = "the failure is given up on under some condition, and returned otherwise"
			}
			if why != "" {
				pass.Silent(read.Syntax(), why)
			} else if call != nil && problems[call] == "" {
				problems[call] = "a failure of this read is taken for \"already gone\": " + skipped + "; "
				losses = append(losses, finalizer.Loss{Call: call, Carrier: call, Removal: removal.Here().Instr().Source(), Inside: !read.Frame.Own, Origins: read.Origins()})
			}
		}
	}
	for loss := range errfix.Repairs(pass.Pass, losses, "readErr") {
		pass.Add(report.Finding{
			At: loss.Call.Syntax(), Origins: loss.Origins, Message: problems[loss.Call] + loss.Remedy, Fix: loss.Fix,
			Related: []report.Place{{At: loss.Removal.Source(), Message: "the finalizer is removed here"}},
		})
	}
}

// unfailing holds the ways on which no further call fails.
const unfailing = deletion.WhenAbsent | deletion.Unsurely

// judge compares what follows a read when it fails with what follows when it succeeds. It returns the
// removal and what the failure skips, or else why that does no harm.
func judge(r *deletion.Reconciler, read *deletion.Step, releases func(*deletion.Step) bool) (removal *deletion.Step, skipped, why string) {
	again := func(s *deletion.Step) bool { return s.Site == read.Site && s.Kind == read.Kind }
	ends := func(s *deletion.Step) bool { return again(s) || s.Removes() }
	after := func(outcome, ways deletion.Way) deletion.Paths {
		return deletion.From(read.Outcome(outcome), ways, ends)
	}
	failed := deletion.From(read.Outcome(deletion.OnFailure), deletion.Plainly, again)
	removal = failed.First(func(s *deletion.Step) bool { return s.Removes() && !r.LiveSites.Has(s.Site) })
	if removal == nil || deletion.From(removal, deletion.Plainly, nil).First(deletion.IsRelease) == nil {
		return nil, "", "no removal of the finalizer is seen to follow a failure"
	}
	success, failure := after(deletion.Plainly, deletion.Plainly), after(deletion.OnFailure, unfailing)
	present, absent := after(deletion.Plainly, deletion.AnyWay).Sites(), deletion.From(read.FindsNothing(), deletion.AnyWay, ends).Sites()
	allWell := []deletion.Sites{after(deletion.Plainly, unfailing).Sites(), deletion.From(read.FindsNothing(), unfailing, ends).Sites()}
	if failure.First(func(s *deletion.Step) bool {
		return !releases(s) && !allWell[0].Has(s.Site) && !allWell[1].Has(s.Site) || keepsRecord(s) && !present.Has(s.Site) && !absent.Has(s.Site)
	}) != nil {
		return nil, "", "the failure has a path of its own, which may keep the finalizer"
	}
	anyway := failure.Sites()
	collects := success.First(func(s *deletion.Step) bool { return keepsRecord(s) && !anyway.Has(s.Site) }) != nil
	isSkipped := func(s *deletion.Step) bool {
		return s.Kind == deletion.Deletes && !r.LiveSites.Has(s.Site) && (!anyway.Has(s.Site) || collects && s.Found && s.Type == read.Type)
	}
	if success.First(isSkipped) != nil &&
		failure.First(func(s *deletion.Step) bool { return s.Kind == deletion.Deletes && !present.Has(s.Site) }) == nil {
		return removal, "the delete is skipped and the finalizer is removed all the same, so the dependent leaks", ""
	}
	if success.First(func(s *deletion.Step) bool {
		return s.Kind == deletion.Branches && !r.LiveSites.Has(s.Site) && waits(s, releases, anyway)
	}) != nil {
		return removal, "the wait is skipped and the finalizer is removed all the same, so the dependent loses what it still uses", ""
	}
	return nil, "", "the failure skips no delete and no wait"
}

// mayFailPass reports whether the pass can end in an error behind a read's failure, ahead of the removal.
func mayFailPass(read *deletion.Step) bool {
	paths := deletion.From(read.Outcome(deletion.OnFailure), deletion.Unsurely, (*deletion.Step).Removes)
	return paths.First(func(s *deletion.Step) bool { return s.Fails }) != nil
}

// keepsRecord reports whether a step changes memory that is not followed, such as a flag in a field.
func keepsRecord(s *deletion.Step) bool { return s.Kind == deletion.Changes }

// waits reports whether a branch gives up the removal for this pass, in a way that is not taken after a failure.
func waits(branch *deletion.Step, releases func(*deletion.Step) bool, anyway deletion.Sites) bool {
	if !releases(branch) {
		return false
	}
	return slices.ContainsFunc(branch.Next, func(e deletion.Edge) bool {
		return e.By == deletion.Plainly && !releases(e.To) && deletion.From(e.To, deletion.Plainly, nil).First(func(s *deletion.Step) bool { return !anyway.Has(s.Site) }) != nil
	})
}
