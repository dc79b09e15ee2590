// Package watchtimeout reports a config's Timeout that cuts watches and followed logs.
package watchtimeout

import (
	_ "embed"
	"fmt"
	"slices"
	"sync"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/callgraph"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/report"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/restconfig"
)

//go:embed doc.md
var doc string

// Analyzer is the watchtimeout rule.
var Analyzer = report.Rule("watchtimeout", doc, check, callgraph.Analyzer)

const (
	cutsCache = "%s also cuts every watch of its cache, and a first list that takes longer never syncs; " +
		"set it on a rest.CopyConfig that serves plain requests only"
	cutsStream = "%s also cuts its client's watches and followed logs; " +
		"set it on a rest.CopyConfig that serves plain requests only"
)

func check(pass *report.Pass) {
	for _, g := range callgraph.Of(pass.Pass) {
		if g.Unit.IsTestCode() || !restconfig.BuildsClients(g) {
			continue
		}
		imported := sync.OnceValue(func() []restconfig.Cut { return cuts(g.Imports()) })
		for _, cut := range cuts(g) {
			at := cut.Syntax(cut.Value)
			isRepeat := func(other restconfig.Cut) bool { return other.Store == cut.Store }
			if at == nil && cut.Site != nil && g.Runs(cut.Store) && !slices.ContainsFunc(imported(), isRepeat) {
				at = g.Syntax(cut.Site)
			}
			if at != nil {
				pass.Add(report.Finding{At: at, Message: message(g, cut), Related: []report.Place{
					{At: g.Syntax(cut.Stream), Message: "the streams start here"},
				}})
			}
		}
	}
}

// cuts returns the streams that a constant timeout ends before their time. A timeout that is too
// short for any request is resttimeout's.
func cuts(g *callgraph.Graph) []restconfig.Cut {
	var found []restconfig.Cut
	for _, t := range restconfig.New(g).Timeouts() {
		found = append(found, t.Cuts(func(v restconfig.Value) bool {
			return v.Duration > 0 && !v.IsTiny() && v.Duration <= restconfig.LongestWatch
		})...)
	}
	return found
}

func message(g *callgraph.Graph, cut restconfig.Cut) string {
	subject := fmt.Sprintf("this config's Timeout of %s", cut.Value.Duration)
	if !g.Here(cut.Store) {
		subject += ", set in " + cut.Store.Func().Title() + ","
	}
	if cut.Build.Does(model.NewClient) {
		return fmt.Sprintf(cutsStream, subject)
	}
	return fmt.Sprintf(cutsCache, subject)
}
