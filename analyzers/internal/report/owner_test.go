package report_test

import (
	"slices"
	"testing"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/callgraph"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/enginetest"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/mir"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/report"
)

// The defect here is a sleep that a goroutine runs. Its evidence is whole where the go statement is.
func TestTheFirstPackageWithAllTheEvidenceReports(t *testing.T) {
	find := func(g *callgraph.Graph) (sleeps []*mir.Node) {
		for _, sleep := range g.Calls(model.Sleeps) {
			if slices.ContainsFunc(slices.Collect(g.Outward(sleep.Call)), func(lead *mir.Node) bool { return lead.Op == mir.Go }) {
				sleeps = append(sleeps, sleep.Call)
			}
		}
		return sleeps
	}
	enginetest.Expect(t, `
-- low/low.go --
package low
import "time"
func Whole() {
	go time.Sleep(1) // => true
}
func Part() {
	time.Sleep(1) // => false
}
-- middle/middle.go --
package middle
import "example.com/m/low"
func Run() {
	low.Whole()   // => false
	go low.Part() // => true
	go low.Part() // => false
}
-- m.go --
package main
import "example.com/m/middle"
func main() {
	go middle.Run() // => false
}
`, func(g *callgraph.Graph, call *mir.Node) string {
		for site := range report.Owned(g, find, report.AtOrigin) {
			if site == call {
				return "true"
			}
		}
		return "false"
	})
}
