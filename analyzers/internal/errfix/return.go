package errfix

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/edit"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/errflow"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/source"
)

// A repair makes a function return a call's error.
type repair struct {
	*site
	body  *ast.BlockStmt
	limit token.Pos // a finalizer's removal in the same function, which the return must precede
	wish  string    // the error's name where err is taken
}

// Return makes the function return a lost error unless it is NotFound, and keeps its log line. It is
// nil where the function has no error result, or where an early return would skip an Unlock.
func Return(pass *analysis.Pass, loss errflow.Loss, name string) edit.Result {
	if loss.Repair == nil || loss.Repair.Value() == nil || loss.Repair.Syntax() == nil {
		return edit.Result{}
	}
	r := repair{site: newSite(pass, loss.Repair.Syntax()), wish: name}
	if !CanReturnEarly(pass, r.call) {
		return edit.Result{}
	}
	_, r.body = source.Func(r.path)
	if at := loss.Ahead; at != nil && r.call.End() < at.Pos() && at.Pos() < r.body.End() {
		r.limit = at.Pos()
	}
	if !r.apply(loss.Retried) {
		return edit.Result{}
	}
	return r.Done("Return the error unless it is NotFound")
}

func (r repair) apply(retried bool) bool {
	stmt, list := source.Statement(r.path)
	if stmt == nil {
		return false
	}
	if r.discards(stmt) {
		return r.guardCall(stmt)
	}
	if r.variable == nil && !r.hoist() {
		return r.returnWrapped()
	}
	rest := list[slices.Index(list, stmt):]
	if retried {
		rest = r.behindLoop()
	}
	found := search{site: r.site, limit: r.limit, succeedToo: true, missingToo: !r.filtered}.in(rest)
	switch {
	case found != nil && r.gatherer(found) != nil:
		return r.exclude(found) && r.returnGathered(r.gatherer(found), r.behind(0))
	case found != nil:
		return r.returnAt(found)
	}
	return !retried && r.guardVariable(rest)
}

// discards reports whether the statement is the bare call, or assigns all its results to blank.
func (r repair) discards(stmt ast.Stmt) bool {
	if assignment, ok := stmt.(*ast.AssignStmt); ok && len(assignment.Rhs) == 1 && r.path[1] == stmt {
		return !slices.ContainsFunc(assignment.Lhs, func(target ast.Expr) bool { return r.Text(target) != "_" })
	}
	_, bare := stmt.(*ast.ExprStmt)
	return bare && r.path[1] == stmt
}

func (r repair) guardCall(stmt ast.Stmt) bool {
	r.name = r.freeName(stmt.Pos(), "err", r.wish)
	blanks, test := "", r.name+" != nil"
	if results, ok := r.pass.TypesInfo.TypeOf(r.call).(*types.Tuple); ok {
		blanks = strings.Repeat("_, ", results.Len()-1)
	}
	if !r.filtered {
		test = r.isFailure(stmt.Pos(), r.name)
	}
	head := edit.Span{From: stmt.Pos(), To: r.path[0].Pos()}
	ret, ok := r.returnStatement(stmt.Pos(), r.name)
	r.Replace(head, "if "+blanks+r.name+" := ")
	r.Insert(stmt.End(), "; "+test+" {")
	r.InsertAfter(stmt, ret+"\n}")
	return ok && !r.HasComments(head)
}

// hoist gives a name to an error that is only compared, as in `if c.Delete(ctx, obj) != nil`.
func (r repair) hoist() bool {
	test, _ := r.path[1].(*ast.BinaryExpr)
	branch, ok := r.path[2].(*ast.IfStmt)
	if !ok || test == nil || branch.Init != nil || test.X != r.path[0] || !r.isNotNilTest(test) {
		return false
	}
	r.name = r.freeName(branch.Body.Rbrace, "err", r.wish)
	r.Insert(test.Pos(), r.name+" := ")
	return true
}

// exclude sends NotFound past a spot, if that takes no more than a narrower test.
func (r repair) exclude(at *spot) bool {
	if r.variable == nil {
		test := r.name + " != nil"
		if at.missingToo {
			test = r.isFailure(at.cond.Pos(), r.name)
		}
		r.Replace(edit.Span{From: r.path[0].End(), To: at.cond.End()}, "; "+test)
		return true
	}
	return !at.missingToo || at.test != nil && r.narrow(at.test)
}

// returnAt ends the failure's arm with the return.
func (r repair) returnAt(at *spot) bool {
	end := at.end
	if len(at.body) > 0 {
		end = at.body[len(at.body)-1].End()
	}
	if r.limit.IsValid() && r.limit < end || r.variable != nil && edit.Lookup(r.pass, end, r.name) != r.variable {
		return false
	}
	if at.around != nil && r.limit.IsValid() { // NotFound must go on to the removal
		return r.narrow(at.around) && r.finish(at.arm, r.name)
	}
	if body := (&ast.BlockStmt{List: at.body}); contains(body, r.assigns) {
		return !contains(body, r.replaces) && r.exclude(at) && r.finish(at.arm, r.name)
	}
	if r.exclude(at) {
		return r.finish(at.arm, r.name)
	}
	ret, ok := r.returnStatement(end, r.name)
	guard := "if " + r.isOther(end, r.name) + " {\n" + ret + "\n}"
	switch last := terminator(at.body); last.(type) {
	case nil:
		r.add(at.arm, guard)
	case *ast.ReturnStmt:
		ok = ok && !r.limit.IsValid() // NotFound would still skip the removal
		r.InsertBefore(last, guard)
	default:
		r.InsertBefore(last, guard)
	}
	return ok
}

// finish makes an arm end by returning err.
func (r repair) finish(a arm, err string) bool {
	last := terminator(a.body)
	ret, ok := last.(*ast.ReturnStmt)
	if ok && len(ret.Results) > 0 {
		old, plain := ret.Results[len(ret.Results)-1].(*ast.Ident)
		if !plain {
			return false
		}
		r.Replace(old, err)
		return r.isNil(old) || edit.UsedElsewhere(r.pass, r.pass.TypesInfo.Uses[old], r.body, old)
	}
	text, ok := r.returnStatement(a.end, err)
	if jump, isJump := last.(*ast.BranchStmt); isJump && (jump.Label != nil || jump.Tok == token.FALLTHROUGH) {
		return false
	}
	if last != nil {
		r.Replace(last, text)
	} else {
		r.add(a, text)
	}
	return ok
}

// add ends an arm with the lines, behind its closing comments.
func (r repair) add(a arm, lines string) {
	if n := len(a.body); n > 0 && (a.end < a.body[n-1].End() || !r.HasComments(edit.Span{From: a.body[n-1].End(), To: a.end})) {
		r.InsertAfter(a.body[n-1], lines)
	} else {
		r.Insert(a.end, lines+"\n")
	}
}

// guardVariable adds a test where the failure has no arm of its own, behind the lines that look at the error.
func (r repair) guardVariable(rest []ast.Stmt) bool {
	last := rest[0]
	if branch, ok := last.(*ast.IfStmt); ok && branch.Pos() < r.variable.Pos() {
		for next, ok := branch.Else.(*ast.IfStmt); ok; next, ok = branch.Else.(*ast.IfStmt) {
			branch = next
		}
		guard, ok := r.guard(branch.Body.Lbrace)
		r.Insert(branch.End(), " else "+guard)
		return ok && branch.Else == nil
	}
	for _, next := range rest[1:] {
		if !contains(next, r.isError) || contains(next, r.assigns) || terminator([]ast.Stmt{next}) != nil ||
			r.limit.IsValid() && r.limit < next.End() {
			break
		}
		last = next
	}
	guard, ok := r.guard(last.End())
	r.InsertAfter(last, guard)
	return ok && edit.Lookup(r.pass, last.End(), r.name) == r.variable
}

func (r repair) guard(at token.Pos) (string, bool) {
	test := r.name + " != nil"
	if !r.filtered {
		test = r.isFailure(at, r.name)
	}
	ret, ok := r.returnStatement(at, r.name)
	return "if " + test + " {\n" + ret + "\n}", ok
}

func (r repair) returnStatement(at token.Pos, err string) (string, bool) {
	return Returning(r.pass, r.Fix, r.call, at, err)
}
