// Package watchtimeout reports a config's Timeout that cuts watches and followed logs.
package watchtimeout

import (
	_ "embed"
	"fmt"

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
		for site, cut := range report.Owned(g, cuts, evidence) {
			at := cut.Syntax(cut.Value)
			if at == nil {
				at = g.Syntax(site)
			}
			pass.Add(report.Finding{At: at, Origins: report.OriginAt(cut.Store), Message: message(g, cut), Related: []report.Place{
				{At: g.Syntax(cut.Stream), Message: "the streams start here"},
			}})
		}
		pass.Explain(func() {
			for _, t := range restconfig.New(g).Timeouts() {
				why := "the Timeout is not always a constant of 10 minutes or less, or is replaced before a stream is built"
				if !t.ReachesStream() {
					why = "no manager, cache, informer, watch or followed log is seen to be built on this config"
				}
				pass.Silent(g.SyntaxHere(t.Store), why)
			}
		})
	}
}

func evidence(g *callgraph.Graph, cut restconfig.Cut) report.Evidence {
	e := report.Evidence{Origin: cut.Store, Cause: cut.Value.Argument}
	switch {
	case g.Here(cut.Value.Argument):
		e.Via = cut.Value.Argument.Users[0]
	case g.Here(cut.Store):
	case cut.Site != nil && g.Runs(cut.Store):
		e.Via = cut.Site
	default:
		return report.Evidence{}
	}
	return e
}

// cuts returns the streams that a constant timeout ends before their time. A timeout that is too
// short for any request is resttimeout's.
func cuts(g *callgraph.Graph) []restconfig.Cut {
	if g.Unit.IsTestCode() || !restconfig.BuildsClients(g) {
		return nil
	}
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
