package errfix

import (
	"go/ast"
	"go/token"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/source"
)

// An outcome is what the call is supposed to return.
type outcome int

const (
	succeeded outcome = iota
	missing
	failed
	failedPlainly // and is of no kind that a test of the project's singles out
)

// A truth is the value of a condition, ordered so that && is min and || is max.
type truth int

const (
	no truth = iota - 1
	maybe
	yes
)

func truthOf(b bool) truth {
	if b {
		return yes
	}
	return no
}

func (s *site) truth(cond ast.Expr, o outcome) truth {
	switch cond := ast.Unparen(cond).(type) {
	case *ast.UnaryExpr:
		return -s.truth(cond.X, o)
	case *ast.CallExpr:
		if role := s.roleOf(cond); (role == model.TestsNotFound || role == model.TestsOtherKind) && s.isError(cond.Args[0]) {
			return truthOf(role == model.TestsNotFound && o == missing)
		}
		if o == failedPlainly && contains(cond, s.isError) {
			return no
		}
	case *ast.BinaryExpr:
		switch cond.Op {
		case token.LAND:
			return min(s.truth(cond.X, o), s.truth(cond.Y, o))
		case token.LOR:
			return max(s.truth(cond.X, o), s.truth(cond.Y, o))
		case token.NEQ:
			return s.differsFromNil(cond, o)
		case token.EQL:
			return -s.differsFromNil(cond, o)
		}
	}
	return maybe
}

func (s *site) differsFromNil(test *ast.BinaryExpr, o outcome) truth {
	operand := test.X
	if s.isNil(operand) {
		operand = test.Y
	} else if !s.isNil(test.Y) {
		return maybe
	}
	if call, ok := operand.(*ast.CallExpr); ok && s.roleOf(call) == model.DropsNotFound && s.isError(call.Args[0]) {
		return truthOf(o >= failed)
	}
	if s.isError(operand) {
		return truthOf(o != succeeded)
	}
	return maybe
}

// An arm is one way through an if or a switch.
type arm struct {
	cond ast.Expr // nil for else and default
	body []ast.Stmt
	end  token.Pos // the closing brace, or the end of a case's colon
	// plain means that the statement has no other arm.
	plain bool
}

// last returns where the arm's last statement ends.
func (a arm) last() token.Pos {
	if len(a.body) == 0 {
		return a.end
	}
	return a.body[len(a.body)-1].End()
}

// armsOf returns a statement's arms in the order in which they are tried.
func (s *site) armsOf(stmt ast.Stmt) []arm {
	switch stmt := stmt.(type) {
	case *ast.BlockStmt:
		return []arm{{body: stmt.List, end: stmt.Rbrace}}
	case *ast.IfStmt:
		if stmt.Init != nil && s.assigns(stmt.Init) {
			return nil
		}
		arms := []arm{{stmt.Cond, stmt.Body.List, stmt.Body.Rbrace, stmt.Else == nil}}
		if stmt.Cond.End() < s.call.Pos() {
			arms = nil // the call is in an else if
		}
		return append(arms, s.armsOf(stmt.Else)...)
	case *ast.SwitchStmt:
		if stmt.Tag == nil && (stmt.Init == nil || !s.assigns(stmt.Init)) {
			return casesOf(stmt)
		}
	}
	return nil
}

func casesOf(stmt *ast.SwitchStmt) []arm {
	var arms, last []arm
	for _, member := range stmt.Body.List {
		clause := member.(*ast.CaseClause)
		if clause.List == nil {
			last = []arm{{body: clause.Body, end: clause.Colon + 1}}
		}
		for _, cond := range clause.List {
			arms = append(arms, arm{cond: cond, body: clause.Body, end: clause.Colon + 1})
		}
	}
	return append(arms, last...)
}

// A spot is the innermost arm that a failure takes and success does not.
type spot struct {
	arm
	missingToo bool     // NotFound takes it as well
	test       ast.Expr // its `err != nil`, if NotFound can be sent past it
	around     ast.Expr // that of an arm around it, from which NotFound returns
}

// A search looks for the spot.
type search struct {
	*site
	limit      token.Pos // where the finalizer is removed
	succeedToo bool
	missingToo bool
}

func (s search) in(stmts []ast.Stmt) *spot {
	for _, stmt := range stmts {
		if s.limit.IsValid() && stmt.Pos() >= s.limit {
			break
		}
		if found := s.among(s.armsOf(stmt)); found != nil {
			return found
		}
		if contains(stmt, s.assigns) {
			break
		}
	}
	return nil
}

func (s *search) among(arms []arm) *spot {
	inner := *s
	for i, a := range arms {
		if a.cond == nil {
			if i == 0 || inner.succeedToo {
				return nil
			}
			return inner.enter(a)
		}
		if !contains(a.cond, s.isError) {
			continue
		}
		onSuccess, onMissing, onFailure := s.truth(a.cond, succeeded), s.truth(a.cond, missing), s.truth(a.cond, failedPlainly)
		if onFailure == yes && (onSuccess != yes || !inner.succeedToo) {
			if inner.succeedToo && onSuccess == maybe {
				return nil
			}
			inner.missingToo = inner.missingToo && onMissing != no
			return inner.enter(a)
		}
		inner.succeedToo = inner.succeedToo && onSuccess != yes
		inner.missingToo = inner.missingToo && onMissing != yes
		if onMissing == yes && source.Terminator(a.body) != nil {
			s.missingToo = false
		}
	}
	return nil
}

func (s search) enter(a arm) *spot {
	s.succeedToo = false
	for _, stmt := range a.body {
		if deeper := s.among(s.armsOf(stmt)); deeper != nil {
			if _, leaves := source.Terminator(a.body).(*ast.ReturnStmt); leaves && s.missingToo && a.cond != nil && s.isNotNilTest(a.cond) {
				deeper.around = a.cond
			}
			return deeper
		}
	}
	found := &spot{arm: a, missingToo: s.missingToo}
	testsKind := func(n ast.Node) bool {
		call, ok := n.(*ast.CallExpr)
		return ok && s.roleOf(call) == model.TestsNotFound
	}
	if a.cond != nil && s.isNotNilTest(a.cond) && s.hasOneResult() && (a.plain || source.Terminator(a.body) != nil) &&
		!contains(&ast.BlockStmt{List: a.body}, testsKind) {
		found.test = a.cond
	}
	return found
}
