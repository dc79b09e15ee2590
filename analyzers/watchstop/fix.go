package watchstop

import (
	"go/ast"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/callgraph"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/edit"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/mir"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/source"
)

// deferStop defers the watch's Stop behind its error check. It applies where
//   - the watch is opened once a call, and not in a loop,
//   - the next statement is the check, and leaves if there is no watch, and
//   - a second Stop does no harm, which is not sure of a RetryWatcher.
func deferStop(pass *analysis.Pass, g *callgraph.Graph, w watch) edit.Result {
	switch {
	case !g.Here(w.call):
		return edit.Withhold("the watch is opened in another package")
	case w.call.Block.InLoop || w.call.Func().LoopBody:
		return edit.Withhold("in a loop a deferred Stop would come only at the end")
	case len(w.stops) > 0 && (w.opens.Name.Name() != "Watch" || g.Owns(w.opens.Name)):
		return edit.Withhold("the watch is stopped on some paths, and a second Stop may panic")
	}
	call := g.Syntax(w.call)
	path := source.Path(pass, call)
	stmt, block := source.Statement(path)
	name, _ := source.AssignedTo(pass, call, int(w.value.Int)).(*ast.Ident)
	var check *ast.IfStmt
	if i := slices.Index(block, stmt); stmt == path[1] && i+1 < len(block) {
		check, _ = block[i+1].(*ast.IfStmt)
	}
	checked := w.call.Block
	if name == nil || check == nil || check.Init != nil || check.Else != nil || !checked.OnError || rejoins(checked) {
		return edit.Withhold("no check of the error follows that leaves the function")
	}
	fix := edit.New(pass, call)
	fix.InsertAfter(check, "defer "+name.Name+".Stop()")
	return fix.Done("Defer the watch's Stop")
}

// rejoins reports whether a block's branch for an error can go on to the other.
func rejoins(b *mir.Block) (found bool) {
	mir.Start(b.Succs[0]).Walk(func(next *mir.Block) []*mir.Block {
		found = found || slices.Contains(next.Succs, b.Succs[1])
		return next.Succs
	}, func(*mir.Node) bool { return found })
	return found
}
