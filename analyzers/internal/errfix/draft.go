package errfix

import (
	"cmp"
	"go/ast"
	"go/token"
	"slices"
	"strings"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/edit"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/errflow"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/finalizer"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/harmless"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/source"
)

// A repair is a draft that is being written.
type repair struct {
	*site
	harmless.Return
	body    *ast.BlockStmt
	limit   token.Pos // a finalizer's removal in the same function, which the return must precede
	retried bool      // a loop makes the call again while it fails
	wish    string    // the error's name where err is taken
	errs    string    // the list that gathers the error, if it is not returned at once
	// closeGathering adds the return of that list. It comes last, as the failure's test may end at the same place.
	closeGathering func()
}

// A draft is one way to write a fix.
type draft struct {
	behind  token.Pos // if it is valid, the errors are gathered and returned behind it
	ownTest bool
}

// drafts lists the ways to write the fix, the plainest first: a return at once, one behind all that
// must not be skipped, and one right behind the loop.
func (f fixer) drafts(loss finalizer.Loss, planned harmless.Return) (all []draft) {
	call := loss.Carrier.Syntax()
	_, body := source.Func(source.Path(f.pass, call))
	ends := []token.Pos{token.NoPos, max(planned.LastObstacle(), call.Pos()), call.Pos()}
	if n := len(body.List); n > 1 && loss.Removal == nil && f.lossesIn(loss.Carrier.Parent()) > 1 && isSuccess(f.pass, body.List[n-1]) {
		ends = slices.Insert(ends, 1, body.List[n-2].End()-1) // on the last return, all the function's fixes agree
	}
	if f.gathering[body] && loss.Removal == nil {
		ends[0], ends[1] = ends[1], ends[0]
	}
	for _, behind := range ends {
		all = append(all, draft{behind, false}, draft{behind, true})
	}
	return all
}

// write adds a draft's edits to a fix. It returns nil if the code has no shape for that draft.
func (f fixer) write(d draft, fix *edit.Fix, loss finalizer.Loss, planned harmless.Return) *repair {
	r := f.newRepair(fix, loss, planned)
	if d.behind.IsValid() && !r.gatherUntil(d.behind, f.code.Package) || !r.takeFailure(d.ownTest) {
		return nil
	}
	if r.closeGathering != nil {
		r.closeGathering()
	}
	return r
}

func (f fixer) newRepair(fix *edit.Fix, loss finalizer.Loss, planned harmless.Return) *repair {
	call := loss.Carrier.Syntax()
	_, body := source.Func(source.Path(f.pass, call))
	r := &repair{
		site: newSite(f.pass, fix, call), Return: planned, body: body, wish: f.name,
		retried: f.code.Follow(loss.Carrier, errflow.Failure).Has(errflow.Retries),
	}
	if at := f.code.Follow(loss.Carrier, errflow.Success).Step; at != nil && call.End() < at.Pos() && at.Pos() < body.End() {
		r.limit = at.Pos()
	}
	r.Taken, r.IsError = token.NoPos, r.isError
	r.filtered = r.filtered || loss.Carrier.Common().Signature().Results().Len() == 0 // the result that it gets leaves NotFound out
	return r
}

// handle spells what the fix does with the error where it picks it up.
func (r *repair) handle(at token.Pos, err string) (string, bool) {
	if r.errs == "" {
		return r.returnStatement(at, err)
	}
	r.Taken = cmp.Or(r.Taken, at)
	return r.errs + " = append(" + r.errs + ", " + err + ")", true
}

// returnStatement spells the return, behind the releases that it would skip.
func (r *repair) returnStatement(at token.Pos, err string) (string, bool) {
	if r.At = at; r.errs == "" {
		r.Taken = cmp.Or(r.Taken, at)
	}
	ret, ok := Returning(r.pass, r.Fix, r.call, at, err)
	return strings.Join(append(r.repeatReleases(), ret), "\n"), ok
}

// repeatReleases returns the statements to run ahead of the return. It is nil unless each release is
// a statement of its own, that the function goes on to whatever happens:
//
//	if err := c.Delete(ctx, obj); err != nil { … }
//	r.mu.Unlock()
func (r *repair) repeatReleases() []string {
	var repeated []ast.Stmt
	for _, release := range r.Releases() {
		stmt, _ := source.Statement(source.Path(r.pass, release))
		switch stmt := stmt.(type) {
		case *ast.ExprStmt, *ast.IncDecStmt, *ast.SendStmt:
		case *ast.AssignStmt:
			if stmt.Tok == token.DEFINE {
				return nil
			}
		default:
			return nil
		}
		repeated = append(repeated, stmt)
	}
	var texts []string
	for _, stmt := range r.behind(0) {
		if text := r.Text(stmt); slices.Contains(repeated, stmt) {
			if slices.Contains(texts, text) || !edit.SameAt(r.pass, stmt, r.At) {
				return nil
			}
			texts = append(texts, text)
		}
	}
	if slices.ContainsFunc(repeated, func(stmt ast.Stmt) bool { return !slices.Contains(texts, r.Text(stmt)) }) {
		return nil
	}
	r.Repeated = repeated
	return texts
}
