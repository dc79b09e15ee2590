// Package leaserelease reports a leader that keeps its lease when its process ends.
package leaserelease

import (
	_ "embed"
	"go/ast"
	"slices"
	"strings"
	"sync"

	"golang.org/x/tools/go/analysis"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/flow"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/kube"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/lifetime"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/process"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/report"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/rewrite"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/source"
)

//go:embed doc.md
var doc string

// Analyzer is the leaserelease rule.
var Analyzer = report.Rule("leaserelease", doc, check, flow.Analyzer)

const (
	elect   = "LeaderElection"
	release = "LeaderElectionReleaseOnCancel"
	message = "the leader keeps its lease when the process ends, so the next one waits for it to expire; set " + release
)

func check(pass *report.Pass) {
	for _, g := range flow.Of(pass.Pass).Graphs() {
		if !lifetime.GetsSignals(g.Unit) {
			continue
		}
		imported := sync.OnceValue(func() []*flow.Node { return elections(g.Imports()) })
		for _, election := range elections(g) {
			site := g.Syntax(g.Gate(election))
			if site != nil && (g.Here(election) || !slices.Contains(imported(), election)) {
				pass.Add(report.Finding{At: site, Message: message, Fix: setRelease(pass.Pass, g, election)})
			}
		}
	}
}

// elections returns where leader election is switched on for a manager that ends its process and
// keeps its lease. A manager that runs on a stop channel is older than the option.
func elections(g *flow.Graph) []*flow.Node {
	var found []*flow.Node
	for _, start := range g.Calls(kube.RunManager) {
		if start.Arg(flow.Context) == nil || !process.EndsWith(g, start.Call) {
			continue
		}
		for _, origin := range g.Origins(start.Args[0], nil) {
			maker := lifetime.Maker(g, origin.Node)
			if maker.Role != kube.NewManager {
				continue
			}
			options := g.Settings(maker.Args[1:]...)
			writes := options.Writes(elect)
			if i := slices.IndexFunc(writes, func(write *flow.Node) bool { return mayBeTrue(g, write) }); i >= 0 && !options.MaySet(release) {
				found = append(found, writes[i])
			}
		}
	}
	return found
}

func mayBeTrue(g *flow.Graph, write *flow.Node) bool {
	values := g.Constants(write)
	return values == nil || slices.Contains(values, 1)
}

// setRelease sets the option beside the others of leader election.
func setRelease(pass *analysis.Pass, g *flow.Graph, election *flow.Node) *analysis.SuggestedFix {
	if !g.Here(election) {
		return nil
	}
	path := source.Path(pass, g.Syntax(election))
	fix := rewrite.New(pass, path[0])
	if literal, ok := path[1].(*ast.CompositeLit); ok {
		for _, element := range slices.Backward(literal.Elts) {
			if pair, ok := element.(*ast.KeyValueExpr); ok && strings.HasPrefix(fix.Text(pair.Key), elect) {
				fix.AddAfter(pair, release+": true")
				break
			}
		}
	} else if stmt, _ := source.Statement(path); stmt != nil && source.Contains(path[0], stmt) {
		if options := optionsIn(pass, stmt); options != nil {
			fix.InsertAfter(stmt, fix.Text(options)+"."+release+" = true")
		}
	}
	return fix.Done("Set " + release)
}

// optionsIn returns the options whose LeaderElection a statement assigns to or takes the address of, or nil.
func optionsIn(pass *analysis.Pass, stmt ast.Stmt) ast.Expr {
	for n := range ast.Preorder(stmt) {
		if field, ok := n.(*ast.SelectorExpr); ok && field.Sel.Name == elect && kube.TypeSymbol(pass.TypesInfo.TypeOf(field.X)) == kube.ManagerOptions {
			return field.X
		}
	}
	return nil
}
