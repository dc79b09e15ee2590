package stoperr

import (
	"fmt"
	"go/ast"
	"go/token"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/callgraph"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/ctxflow"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/edit"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/mir"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/process"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/source"
)

// excuseSentinel adds `&& !errors.Is(err, http.ErrServerClosed)`. It applies where
//   - the call's own if statement tests the error and nothing else, and has no else branch, and
//   - Shutdown is awaited, or the requests in flight would be cut all the same.
func excuseSentinel(pass *analysis.Pass, g *callgraph.Graph, stop fate) edit.Result {
	if !stop.call.Does(model.Serves) {
		return edit.Withhold("the error is not the server's own here")
	}
	if slices.ContainsFunc(process.Stops(g, g.Target(stop.call)), func(drain *mir.Node) bool { return !isAwaited(g, drain) }) {
		return edit.Withhold("Shutdown is not seen to be awaited, so requests would still be cut")
	}
	call := g.Syntax(stop.call)
	test, err := ownTest(pass, call)
	if test == nil || test.Else != nil || !source.Contains(test.Body, stop.exit) && !source.MayReturn(test.Body) {
		return edit.Withhold("the call has no if statement of its own that only tests the error")
	}
	fix := edit.New(pass, call)
	at := test.Cond.End()
	fix.Insert(at, fmt.Sprintf(" && !%s(%s, %s)", fix.Qualified(at, "errors", "Is", "errors", "stderrors"), err.Name, fix.Qualified(at, "net/http", "ErrServerClosed")))
	return fix.Done("Excuse http.ErrServerClosed")
}

// isAwaited reports whether each goroutine in which a server is drained is joined.
func isAwaited(g *callgraph.Graph, drain *mir.Node) bool {
	for lead := range g.Outward(drain) {
		if drain.Does(model.DrainsServer) && (ctxflow.Spawns(g, lead) || lead.Name == "context.AfterFunc") && len(ctxflow.Joins(g, lead)) == 0 {
			return false
		}
	}
	return true
}

// ownTest returns the statement that tests a call's error, and the error's name there, or nils:
//
//	if err := call; err != nil { … }
//	err = call; if err != nil { … }
func ownTest(pass *analysis.Pass, call ast.Node) (*ast.IfStmt, *ast.Ident) {
	path := source.Path(pass, call)
	assigned, _ := source.AssignedTo(pass, call, 0).(*ast.Ident)
	stmt, block := source.Statement(path)
	if i := slices.Index(block, stmt); stmt == path[1] && i+1 < len(block) {
		stmt = block[i+1]
	}
	test, ok := stmt.(*ast.IfStmt)
	if !ok || assigned == nil {
		return nil, nil
	}
	cond, ok := test.Cond.(*ast.BinaryExpr)
	if !ok || cond.Op != token.NEQ || !pass.TypesInfo.Types[cond.Y].IsNil() || source.Denotes(pass, cond.X) != source.Denotes(pass, assigned) {
		return nil, nil
	}
	return test, assigned
}
