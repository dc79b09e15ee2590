package leaserelease

import (
	"go/ast"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/callgraph"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/edit"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/mir"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/source"
)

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
