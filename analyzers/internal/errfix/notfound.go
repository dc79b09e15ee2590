package errfix

import (
	"go/ast"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/edit"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/finalizer"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/harmless"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/source"
)

// IgnoreNotFound makes a delete's NotFound count as success. It narrows the test of the error where
// nothing else reads that, and else filters the error at the call.
func IgnoreNotFound(pass *analysis.Pass, blocker finalizer.Blocker) edit.Result {
	if blocker.Inside {
		return edit.Withhold("the delete is in another package")
	}
	if why := harmless.NobodyExpectsNotFound(pass, finalizer.Of(pass).Code(pass), blocker); why != "" {
		return edit.Withhold(why)
	}
	call := blocker.Call.Syntax()
	s := newSite(pass, edit.New(pass, call), call)
	ignore, imported := s.Imported(call.Pos(), model.Client, "IgnoreNotFound")
	var ok bool
	switch test := s.onlyTest(); {
	case test != nil:
		ok = s.narrow(test)
	case imported && s.hasOneResult():
		s.Insert(call.Pos(), ignore+"(")
		s.Insert(call.End(), ")")
		ok = true
	case s.variable != nil:
		ok = s.reset()
	default:
		ok = s.splitReturn()
	}
	if !ok {
		return edit.Withhold(edit.UnknownShape)
	}
	return s.Done("Ignore NotFound")
}

// onlyTest returns the `err != nil` that follows the call, if the error is not read behind it.
func (s *site) onlyTest() ast.Expr {
	stmt, list := source.Statement(s.path)
	if stmt == nil || s.variable == nil {
		return nil
	}
	branch, ok := s.path[2].(*ast.IfStmt)
	at := slices.Index(list, stmt)
	if !ok && s.path[1] == stmt && at+1 < len(list) {
		at++
		branch, ok = list[at].(*ast.IfStmt)
		ok = ok && branch.Init == nil
	}
	if !ok || !s.isNotNilTest(branch.Cond) || branch.Else != nil && contains(branch.Else, s.isError) || s.isReadIn(list[at+1:]) {
		return nil
	}
	if !s.isLocalTo(list) {
		return nil
	}
	return branch.Cond
}

// isReadIn reports whether the statements read the error before they assign another.
func (s *site) isReadIn(stmts []ast.Stmt) bool {
	at := slices.IndexFunc(stmts, func(stmt ast.Stmt) bool { return contains(stmt, s.isError) })
	return at >= 0 && !s.assigns(stmts[at])
}

// isLocalTo reports whether one of the statements declares the error's variable.
func (s *site) isLocalTo(stmts []ast.Stmt) bool {
	return stmts[0].Pos() <= s.variable.Pos() && s.variable.Pos() < stmts[len(stmts)-1].End()
}

// reset clears the variable behind the assignment.
func (s *site) reset() bool {
	stmt, _ := source.Statement(s.path)
	clearing := "if " + s.Qualified(s.call.Pos(), model.APIErrors, "IsNotFound", "apierrors", "k8serrors") + "(" + s.name + ") {\n" + s.name + " = nil\n}"
	if branch, ok := s.path[2].(*ast.IfStmt); ok && s.isNotNilTest(branch.Cond) {
		s.Insert(branch.Cond.Pos(), clearing[len("if "):]+" else if ")
		return true
	}
	if stmt != s.path[1] {
		return false
	}
	s.InsertAfter(stmt, clearing)
	return true
}

// splitReturn turns `return client.Delete(…)` into a test and two returns.
func (s *site) splitReturn() bool {
	ret, ok := s.path[1].(*ast.ReturnStmt)
	if !ok || !s.hasOneResult() || ret.Results[len(ret.Results)-1] != s.call {
		return false
	}
	head := edit.Span{From: ret.Pos(), To: s.call.Pos()}
	others, err := s.Text(head), s.freeName(ret.Pos(), "err", "deleteErr")
	s.Replace(head, "if "+err+" := ")
	s.Insert(ret.End(), "; "+s.isFailure(ret.Pos(), err)+" {")
	s.InsertAfter(ret, others+err+"\n}\n"+others+"nil")
	return !s.HasComments(head)
}
