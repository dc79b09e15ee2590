// Package leaserelease reports a leader that keeps its lease when its process ends.
package leaserelease

import (
	_ "embed"
	"go/ast"
	"slices"
	"strings"
	"sync"

	"golang.org/x/tools/go/analysis"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/callgraph"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/ctxflow"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/edit"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/mir"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/process"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/report"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/source"
)

//go:embed doc.md
var doc string

// Analyzer is the leaserelease rule.
var Analyzer = report.Rule("leaserelease", doc, check, callgraph.Analyzer)

const (
	elect   = "LeaderElection"
	release = "LeaderElectionReleaseOnCancel"
	message = "the leader keeps its lease when the process ends, so the next one waits for it to expire; set " + release
)

func check(pass *report.Pass) {
	for _, g := range callgraph.Of(pass.Pass) {
		if !ctxflow.GetsSignals(g.Unit) {
			continue
		}
		imported := sync.OnceValue(func() []*mir.Node { return elections(g.Imports()) })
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
func elections(g *callgraph.Graph) []*mir.Node {
	var found []*mir.Node
	for _, start := range g.Calls(model.RunManager) {
		if start.Arg(mir.Context) == nil || !process.EndsWith(g, start.Call) {
			continue
		}
		for _, origin := range g.Origins(start.Args[0], nil) {
			maker := ctxflow.Maker(g, origin.Node)
			if !maker.Does(model.NewManager) {
				continue
			}
			options := g.Settings(maker.Args[1:]...)
			writes := options.Writes(elect)
			if i := slices.IndexFunc(writes, func(write *mir.Node) bool { return mayBeTrue(g, write) }); i >= 0 && !options.MaySet(release) {
				found = append(found, writes[i])
			}
		}
	}
	return found
}

func mayBeTrue(g *callgraph.Graph, write *mir.Node) bool {
	values := g.Constants(write)
	return values == nil || slices.Contains(values, 1)
}

// setRelease sets the option beside the others of leader election, if they serve this manager alone.
func setRelease(pass *analysis.Pass, g *callgraph.Graph, election *mir.Node) edit.Result {
	if !g.Here(election) {
		return edit.Withhold("the options are set in another package")
	}
	if managersWith(g, election) > 1 {
		return edit.Withhold("another manager has the same options, and may stop while the process goes on")
	}
	path := source.Path(pass, g.Syntax(election))
	fix := edit.New(pass, path[0])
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

func managersWith(g *callgraph.Graph, election *mir.Node) (count int) {
	for _, maker := range g.Calls(model.NewManager) {
		if slices.Contains(g.Settings(maker.Args[1:]...).Writes(elect), election) {
			count++
		}
	}
	return count
}

// optionsIn returns the options whose LeaderElection a statement assigns to or takes the address of, or nil.
func optionsIn(pass *analysis.Pass, stmt ast.Stmt) ast.Expr {
	for n := range ast.Preorder(stmt) {
		if field, ok := n.(*ast.SelectorExpr); ok && field.Sel.Name == elect && model.TypeSymbol(pass.TypesInfo.TypeOf(field.X)) == model.ManagerOptions {
			return field.X
		}
	}
	return nil
}
