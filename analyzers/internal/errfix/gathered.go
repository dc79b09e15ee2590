package errfix

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/kube"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/source"
)

// gatherer returns the outer variable in which the failure's arm collects errors, or nil.
func (r repair) gatherer(at *spot) types.Object {
	for _, stmt := range at.body {
		assignment, ok := stmt.(*ast.AssignStmt)
		if !ok || assignment.Tok != token.ASSIGN || !contains(assignment.Rhs[0], r.isError) {
			continue
		}
		if target, ok := assignment.Lhs[0].(*ast.Ident); ok && target.Name != "_" && !r.isError(target) {
			return r.pass.TypesInfo.Uses[target]
		}
	}
	return nil
}

// returnGathered returns the collected errors from the branch that logs them, so that the other
// deletes are still tried.
func (r repair) returnGathered(at *spot) bool {
	gathered := r.gatherer(at)
	isGathered := func(n ast.Node) bool {
		id, ok := n.(*ast.Ident)
		return ok && r.pass.TypesInfo.Uses[id] == gathered
	}
	for _, stmt := range r.behind(0) {
		branch, ok := stmt.(*ast.IfStmt)
		if !ok || r.limit.IsValid() && r.limit < branch.End() {
			continue
		}
		if contains(branch.Cond, isGathered) || branch.Init != nil && contains(branch.Init, isGathered) {
			err := r.tested(branch.Cond)
			return err != "" && r.exclude(at) && r.finish(r.armsOf(branch)[0], err)
		}
	}
	return false
}

// tested spells the error that `all != nil` or `len(errs) > 0` has found, or is empty.
func (r repair) tested(cond ast.Expr) string {
	test, ok := cond.(*ast.BinaryExpr)
	if !ok || test.Op != token.NEQ && test.Op != token.GTR {
		return ""
	}
	if id, ok := test.X.(*ast.Ident); ok && r.isNil(test.Y) && kube.IsError(r.pass.TypesInfo.TypeOf(id)) {
		return id.Name
	}
	length, ok := test.X.(*ast.CallExpr)
	if !ok || r.Text(length.Fun) != "len" || r.Text(test.Y) != "0" || r.pass.TypesInfo.TypeOf(length.Args[0]).String() != "[]error" {
		return ""
	}
	if join, ok := r.Imported(cond.End(), "errors", "Join"); ok {
		return join + "(" + r.Text(length.Args[0]) + "...)"
	}
	return r.Qualified(cond.End(), kube.Aggregate, "NewAggregate", "utilerrors") + "(" + r.Text(length.Args[0]) + ")"
}

// behind returns the statements that follow a node on the call's path, in its block and in those around it.
func (r repair) behind(depth int) []ast.Stmt {
	var following []ast.Stmt
	for i := depth; r.path[i] != r.body; i++ {
		list := source.Statements(r.path[i+1])
		if at := slices.IndexFunc(list, func(stmt ast.Stmt) bool { return stmt == r.path[i] }); at >= 0 {
			following = append(following, list[at+1:]...)
		}
	}
	return following
}

// behindLoop returns the statements that follow the loop which retries the call.
func (r repair) behindLoop() []ast.Stmt {
	for i := 0; r.path[i] != r.body; i++ {
		switch r.path[i].(type) {
		case *ast.ForStmt, *ast.RangeStmt:
			return r.behind(i)
		}
	}
	return nil
}
