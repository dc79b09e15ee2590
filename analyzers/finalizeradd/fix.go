package finalizeradd

import (
	"go/ast"
	"go/token"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/types/typeutil"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/buildir"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/deletion"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/edit"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/source"
)

// guard adds the timestamp's test to the add's condition. That is harmless if
//   - the condition asks only whether the finalizer is missing, and has no else;
//   - the next statement is the deletion branch, which asks for the timestamp alone and returns,
//     so that an object which now passes the add runs nothing that is meant for live ones.
func guard(pass *analysis.Pass, add deletion.Site, tests []*deletion.Step) edit.Result {
	path := source.Path(pass, add.Syntax())
	i := slices.IndexFunc(path, func(n ast.Node) bool { _, ok := n.(*ast.IfStmt); return ok })
	if i < 0 || path[i].(*ast.IfStmt).Else != nil || path[i].(*ast.IfStmt).Init != nil {
		return edit.Withhold("the add has no condition of its own")
	}
	adding := path[i].(*ast.IfStmt)
	object := missingFrom(pass, adding.Cond)
	if object == nil {
		return edit.Withhold("the add's condition is not just that the finalizer is missing")
	}
	siblings := source.Statements(path[i+1])
	next := slices.Index(siblings, ast.Stmt(adding)) + 1
	if next == 0 || next == len(siblings) || !isDeletionBranch(siblings[next], add.Frame, tests) {
		return edit.Withhold("the deletion branch does not come next")
	}
	fix, timestamp := edit.New(pass, adding), ".GetDeletionTimestamp()"
	if buildir.MethodOf(pass.TypesInfo.TypeOf(object), "DeletionTimestamp") != nil {
		timestamp = ".DeletionTimestamp"
	}
	fix.Insert(adding.Cond.Pos(), fix.Text(object)+timestamp+".IsZero() && ")
	return fix.Done("Add the finalizer only to a live object")
}

// missingFrom returns obj if the condition is one of these, and else nil:
//
//	!controllerutil.ContainsFinalizer(obj, name)
//	!contains(obj.GetFinalizers(), name)
//	controllerutil.AddFinalizer(&obj, name)
func missingFrom(pass *analysis.Pass, cond ast.Expr) ast.Expr {
	effect := model.AddsFinalizer
	if not, ok := cond.(*ast.UnaryExpr); ok && not.Op == token.NOT {
		cond, effect = not.X, model.TestsFinalizer
	}
	call, ok := cond.(*ast.CallExpr)
	if !ok || len(call.Args) == 0 {
		return nil
	}
	object := call.Args[0]
	if owner := listOwner(pass, object); owner != nil && effect == model.TestsFinalizer {
		object = owner
	} else if !model.Of(model.SymbolOf(typeutil.Callee(pass.TypesInfo, call))).Has(effect) {
		return nil
	}
	if address, ok := object.(*ast.UnaryExpr); ok && address.Op == token.AND {
		object = address.X
	}
	switch object.(type) {
	case *ast.Ident, *ast.SelectorExpr:
		return object
	}
	return nil
}

// listOwner returns the obj of obj.Finalizers or obj.GetFinalizers(), or nil.
func listOwner(pass *analysis.Pass, list ast.Expr) ast.Expr {
	if getter, ok := list.(*ast.CallExpr); ok {
		list = getter.Fun
	}
	member, ok := list.(*ast.SelectorExpr)
	if !ok || strings.TrimPrefix(member.Sel.Name, "Get") != "Finalizers" || buildir.MethodOf(pass.TypesInfo.TypeOf(member.X), "GetDeletionTimestamp") == nil {
		return nil
	}
	return member.X
}

func isDeletionBranch(stmt ast.Stmt, frame *deletion.Frame, tests []*deletion.Step) bool {
	branch, ok := stmt.(*ast.IfStmt)
	if !ok || len(branch.Body.List) == 0 {
		return false
	}
	if both, ok := ast.Unparen(branch.Cond).(*ast.BinaryExpr); ok && (both.Op == token.LAND || both.Op == token.LOR) {
		return false
	}
	_, returns := branch.Body.List[len(branch.Body.List)-1].(*ast.ReturnStmt)
	return returns && slices.ContainsFunc(tests, func(test *deletion.Step) bool {
		at := test.In(frame)
		return at.Frame != nil && source.Contains(branch.Cond, at.Syntax())
	})
}
