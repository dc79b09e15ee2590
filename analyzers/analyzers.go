// Package analyzers lists shutdownlint's rules as go/analysis passes, for hosts and for
// multicheckers of your own.
//
// A rule's options are the Flags of its analyzer. Each diagnostic's Category is the name of the
// rule that it counts under, or "incomplete" where it marks code that an analysis gave up on.
package analyzers

import (
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/shutdownlint/shutdownlint/analyzers/ctxwait"
	"github.com/shutdownlint/shutdownlint/analyzers/deadctx"
	"github.com/shutdownlint/shutdownlint/analyzers/deleteerr"
	"github.com/shutdownlint/shutdownlint/analyzers/deletefallthrough"
	"github.com/shutdownlint/shutdownlint/analyzers/deletegate"
	"github.com/shutdownlint/shutdownlint/analyzers/deletenotfound"
	"github.com/shutdownlint/shutdownlint/analyzers/deletewait"
	"github.com/shutdownlint/shutdownlint/analyzers/detachedctx"
	"github.com/shutdownlint/shutdownlint/analyzers/directive"
	"github.com/shutdownlint/shutdownlint/analyzers/envtestleak"
	"github.com/shutdownlint/shutdownlint/analyzers/envtestmask"
	"github.com/shutdownlint/shutdownlint/analyzers/envteststop"
	"github.com/shutdownlint/shutdownlint/analyzers/exitskips"
	"github.com/shutdownlint/shutdownlint/analyzers/finalizeradd"
	"github.com/shutdownlint/shutdownlint/analyzers/finalizererr"
	"github.com/shutdownlint/shutdownlint/analyzers/finalizerorder"
	"github.com/shutdownlint/shutdownlint/analyzers/finalizerstore"
	"github.com/shutdownlint/shutdownlint/analyzers/httptimeout"
	"github.com/shutdownlint/shutdownlint/analyzers/jobpods"
	"github.com/shutdownlint/shutdownlint/analyzers/leaserelease"
	"github.com/shutdownlint/shutdownlint/analyzers/lookuperr"
	"github.com/shutdownlint/shutdownlint/analyzers/managerctx"
	"github.com/shutdownlint/shutdownlint/analyzers/managerwait"
	"github.com/shutdownlint/shutdownlint/analyzers/neverstop"
	"github.com/shutdownlint/shutdownlint/analyzers/queueshutdown"
	"github.com/shutdownlint/shutdownlint/analyzers/resttimeout"
	"github.com/shutdownlint/shutdownlint/analyzers/sigterm"
	"github.com/shutdownlint/shutdownlint/analyzers/stoperr"
	"github.com/shutdownlint/shutdownlint/analyzers/tombstone"
	"github.com/shutdownlint/shutdownlint/analyzers/watchstop"
	"github.com/shutdownlint/shutdownlint/analyzers/watchtimeout"
)

// Default returns the rules that are on unless switched off, sorted by name.
func Default() []*analysis.Analyzer {
	return []*analysis.Analyzer{
		ctxwait.Analyzer,
		deadctx.Analyzer,
		deleteerr.Analyzer,
		deletefallthrough.Analyzer,
		deletegate.Analyzer,
		deletenotfound.Analyzer,
		directive.Analyzer,
		envtestleak.Analyzer,
		envteststop.Analyzer,
		exitskips.Analyzer,
		finalizeradd.Analyzer,
		finalizererr.Analyzer,
		finalizerorder.Analyzer,
		finalizerstore.Analyzer,
		httptimeout.Analyzer,
		jobpods.Analyzer,
		lookuperr.Analyzer,
		managerctx.Analyzer,
		neverstop.Analyzer,
		queueshutdown.Analyzer,
		resttimeout.Analyzer,
		sigterm.Analyzer,
		stoperr.Analyzer,
		tombstone.Analyzer,
		watchstop.Analyzer,
		watchtimeout.Analyzer,
	}
}

// optIn returns the rules whose shapes a recent Kubebuilder scaffold has, or that are too often tolerated.
func optIn() []*analysis.Analyzer {
	return []*analysis.Analyzer{
		deletewait.Analyzer,
		detachedctx.Analyzer,
		envtestmask.Analyzer,
		leaserelease.Analyzer,
		managerwait.Analyzer,
	}
}

// All returns every rule, those that are off by default too, sorted by name.
func All() []*analysis.Analyzer {
	return slices.SortedFunc(slices.Values(append(Default(), optIn()...)), func(a, b *analysis.Analyzer) int {
		return strings.Compare(a.Name, b.Name)
	})
}
