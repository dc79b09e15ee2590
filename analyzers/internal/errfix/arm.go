package errfix

import (
	"cmp"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/edit"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/harmless"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/source"
)

// takeFailure makes the failure's arm return or gather the error. Where there is none, or where it
// is not to use the one that is there, it adds a test of its own.
func (r *repair) takeFailure(ownTest bool) bool {
	stmt, list := source.Statement(r.path)
	switch {
	case stmt == nil:
		return false
	case r.discards(stmt):
		return !ownTest && r.guardCall(stmt)
	case r.variable == nil && (ownTest || !r.hoist()):
		return !ownTest && r.errs == "" && r.returnWrapped()
	}
	rest := list[slices.Index(list, stmt):]
	if r.retried {
		rest = r.behindLoop()
	}
	switch found := (search{site: r.site, limit: r.limit, succeedToo: true, missingToo: !r.filtered}).in(rest); {
	case found == nil || ownTest:
		return !r.retried && r.guardVariable(rest)
	case r.gatherer(found) != nil:
		r.Taken = found.end
		return r.errs == "" && r.exclude(found) && r.returnGathered(r.gatherer(found), r.behind(0))
	default:
		return r.returnAt(found)
	}
}

// discards reports whether the statement is the bare call, or assigns all its results to blank.
func (r *repair) discards(stmt ast.Stmt) bool {
	if assignment, ok := stmt.(*ast.AssignStmt); ok && len(assignment.Rhs) == 1 && r.path[1] == stmt {
		return !slices.ContainsFunc(assignment.Lhs, func(target ast.Expr) bool { return r.Text(target) != "_" })
	}
	_, bare := stmt.(*ast.ExprStmt)
	return bare && r.path[1] == stmt
}

func (r *repair) guardCall(stmt ast.Stmt) bool {
	r.name = r.freeName(stmt.Pos(), "err", r.wish)
	blanks, test := "", r.name+" != nil"
	if results, ok := r.pass.TypesInfo.TypeOf(r.call).(*types.Tuple); ok {
		blanks = strings.Repeat("_, ", max(results.Len()-1, 0))
	}
	if !r.filtered {
		test = r.isFailure(stmt.Pos(), r.name)
	}
	head := edit.Span{From: stmt.Pos(), To: r.path[0].Pos()}
	ret, ok := r.handle(stmt.End(), r.name)
	r.Replace(head, "if "+blanks+r.name+" := ")
	r.Insert(stmt.End(), "; "+test+" {")
	r.InsertAfter(stmt, ret+"\n}")
	return ok && !r.HasComments(head)
}

// hoist gives a name to an error that is only compared, as in `if c.Delete(ctx, obj) != nil`.
func (r *repair) hoist() bool {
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
func (r *repair) exclude(at *spot) bool {
	if r.variable == nil {
		test := r.name + " != nil"
		if at.missingToo {
			test = r.isFailure(at.cond.Pos(), r.name)
		}
		r.Replace(edit.Span{From: r.path[0].End(), To: at.cond.End()}, "; "+test)
		return true
	}
	switch source.Terminator(at.body).(type) {
	case *ast.BranchStmt: // NotFound still goes to the next round
		return !at.missingToo
	case *ast.ReturnStmt:
		if harmless.NotFoundStartsNothing(r.Return) != "" {
			return !at.missingToo
		}
	}
	return !at.missingToo || at.test != nil && r.narrow(at.test)
}

// returnAt ends the failure's arm with the return.
func (r *repair) returnAt(at *spot) bool {
	end := at.last()
	if _, leaves := source.Terminator(at.body).(*ast.ReturnStmt); leaves && r.errs != "" {
		return false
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
	last := source.Terminator(at.body)
	_, returns := last.(*ast.ReturnStmt)
	if returns {
		end = last.Pos()
	}
	ret, ok := r.handle(end, r.name)
	guard := "if " + r.isOther(end, r.name) + " {\n" + ret + "\n}"
	if last == nil {
		r.add(at.arm, guard)
	} else {
		r.InsertBefore(last, guard)
	}
	return ok && (!returns || !r.limit.IsValid()) // or NotFound would still skip the removal
}

// finish makes an arm end by returning err.
func (r *repair) finish(a arm, err string) bool {
	last := source.Terminator(a.body)
	ret, ok := last.(*ast.ReturnStmt)
	if ok && len(ret.Results) > 0 {
		old, plain := ret.Results[len(ret.Results)-1].(*ast.Ident)
		if !plain {
			return false
		}
		r.Replace(old, err)
		r.Taken, r.At, r.Existing = cmp.Or(r.Taken, ret.End()), ret.End(), true
		return r.isNil(old) || edit.UsedElsewhere(r.pass, r.pass.TypesInfo.Uses[old], r.body, old)
	}
	text, ok := r.handle(a.last(), err)
	switch jump, _ := last.(*ast.BranchStmt); {
	case last == nil:
		r.add(a, text)
	case r.errs != "":
		r.InsertBefore(last, text)
	case jump != nil && (jump.Label != nil || jump.Tok == token.FALLTHROUGH):
		return false
	default:
		r.Replace(last, text)
	}
	return ok
}

// add ends an arm with the lines, behind its closing comments.
func (s *site) add(a arm, lines string) {
	if n := len(a.body); n > 0 && (a.end < a.body[n-1].End() || !s.HasComments(edit.Span{From: a.body[n-1].End(), To: a.end})) {
		s.InsertAfter(a.body[n-1], lines)
	} else {
		s.Insert(a.end, lines+"\n")
	}
}

// guardVariable adds a test where the failure has no arm of its own, behind the lines that look at the error.
func (r *repair) guardVariable(rest []ast.Stmt) bool {
	last := rest[0]
	if branch, ok := last.(*ast.IfStmt); ok && branch.Pos() < r.variable.Pos() {
		if slices.ContainsFunc(r.armsOf(branch), func(a arm) bool { return a.cond == nil || r.truth(a.cond, failed) != no }) {
			return false // a failure may take an arm that is there
		}
		for next, ok := branch.Else.(*ast.IfStmt); ok; next, ok = branch.Else.(*ast.IfStmt) {
			branch = next
		}
		guard, ok := r.guard(branch.Body.Rbrace)
		r.Insert(branch.End(), " else "+guard)
		return ok
	}
	for _, next := range rest[1:] {
		if !contains(next, r.isError) || contains(next, r.assigns) || source.IsJump(next) ||
			r.limit.IsValid() && r.limit < next.End() {
			break
		}
		if slices.ContainsFunc(r.armsOf(next), func(a arm) bool {
			return a.cond != nil && r.truth(a.cond, failedPlainly) == yes && source.Terminator(a.body) != nil
		}) {
			return false // no failure would get to the new test
		}
		last = next
	}
	guard, ok := r.guard(last.End())
	r.InsertAfter(last, guard)
	return ok && edit.Lookup(r.pass, last.End(), r.name) == r.variable
}

func (r *repair) guard(at token.Pos) (string, bool) {
	test := r.name + " != nil"
	if !r.filtered {
		test = r.isFailure(at, r.name)
	}
	ret, ok := r.handle(at, r.name)
	return "if " + test + " {\n" + ret + "\n}", ok
}
