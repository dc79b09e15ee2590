package errfix

import (
	"go/ast"
	"go/token"
	"go/types"
	"go/version"
	"slices"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/source"
)

// gatherer returns the outer variable in which the failure's arm collects errors, or nil.
func (r *repair) gatherer(at *spot) types.Object {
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

// returnWrapped is for an error that is wrapped or joined before it gets a name. NotFound is
// filtered at the call, as it may not be told from the rest later.
func (r *repair) returnWrapped() bool {
	depth := slices.IndexFunc(r.path, func(n ast.Node) bool {
		_, nested := n.(*ast.CallExpr)
		return !nested
	})
	assignment, assigned := r.path[depth].(*ast.AssignStmt)
	ignore, imported := r.Imported(r.call.Pos(), model.Client, "IgnoreNotFound")
	if !assigned || len(assignment.Lhs) != 1 || depth == 1 || !imported {
		return false
	}
	target, named := assignment.Lhs[0].(*ast.Ident)
	if !named || target.Name == "_" {
		return false
	}
	if !r.filtered {
		r.Insert(r.call.Pos(), ignore+"(")
		r.Insert(r.call.End(), ")")
	}
	r.Taken = r.call.End()
	stmt, _ := source.Statement(r.path)
	following := r.behind(0)
	if stmt != assignment {
		following = []ast.Stmt{stmt}
	}
	return r.returnGathered(r.pass.TypesInfo.ObjectOf(target), following)
}

// returnGathered returns the collected errors from where they are logged, so that the other
// deletes are still tried.
func (r *repair) returnGathered(gathered types.Object, following []ast.Stmt) bool {
	at := slices.IndexFunc(following, func(stmt ast.Stmt) bool { return r.logs(stmt, gathered) })
	if at < 0 || r.limit.IsValid() && r.limit < following[at].End() {
		return false
	}
	if branch, ok := following[at].(*ast.IfStmt); ok {
		err := r.tested(branch.Cond)
		return err != "" && r.finish(arm{body: branch.Body.List, end: branch.Body.Rbrace}, err)
	}
	end := following[at].End()
	test, err := gathered.Name()+" != nil", gathered.Name()
	if gathered.Type().String() == "[]error" {
		test, err = "len("+err+") > 0", r.joined(end, err)
	} else if !model.IsError(gathered.Type()) {
		return false
	}
	ret, ok := r.returnStatement(end, err)
	r.InsertAfter(following[at], "if "+test+" {\n"+ret+"\n}")
	return ok
}

// logs reports whether a statement tests the variable, or reads it without adding to it.
func (r *repair) logs(stmt ast.Stmt, gathered types.Object) bool {
	mentions := func(n ast.Node) bool {
		return n != nil && contains(n, func(n ast.Node) bool {
			id, ok := n.(*ast.Ident)
			return ok && r.pass.TypesInfo.Uses[id] == gathered
		})
	}
	switch stmt := stmt.(type) {
	case *ast.IfStmt:
		return mentions(stmt.Cond) || mentions(stmt.Init)
	case *ast.ExprStmt:
		return mentions(stmt)
	case *ast.RangeStmt:
		return mentions(stmt.X)
	}
	return false
}

// tested spells the error that `all != nil` or `len(errs) > 0` has found, or is empty.
func (r *repair) tested(cond ast.Expr) string {
	test, ok := cond.(*ast.BinaryExpr)
	if !ok || test.Op != token.NEQ && test.Op != token.GTR {
		return ""
	}
	if id, ok := test.X.(*ast.Ident); ok && r.isNil(test.Y) && model.IsError(r.pass.TypesInfo.TypeOf(id)) {
		return id.Name
	}
	length, ok := test.X.(*ast.CallExpr)
	if !ok || r.Text(length.Fun) != "len" || r.Text(test.Y) != "0" || r.pass.TypesInfo.TypeOf(length.Args[0]).String() != "[]error" {
		return ""
	}
	return r.joined(cond.End(), r.Text(length.Args[0]))
}

// behind returns the statements that follow a node on the call's path, in its block and in those around it.
func (r *repair) behind(depth int) []ast.Stmt {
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
func (r *repair) behindLoop() []ast.Stmt {
	for i := 0; r.path[i] != r.body; i++ {
		switch r.path[i].(type) {
		case *ast.ForStmt, *ast.RangeStmt:
			return r.behind(i)
		}
	}
	return nil
}

// joined spells one error for a list, by what the file imports already if it can.
func (r *repair) joined(at token.Pos, list string) string {
	hasJoin := r.pass.Pkg.GoVersion() == "" || version.Compare(r.pass.Pkg.GoVersion(), "go1.20") >= 0
	if join, ok := r.Imported(at, "errors", "Join"); ok && hasJoin {
		return join + "(" + list + "...)"
	}
	if _, ok := r.Imported(at, model.Aggregate, "NewAggregate"); ok || !hasJoin {
		return r.Qualified(at, model.Aggregate, "NewAggregate", "utilerrors") + "(" + list + ")"
	}
	return r.Qualified(at, "errors", "Join", "errors", "stderrors") + "(" + list + "...)"
}
