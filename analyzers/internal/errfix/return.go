package errfix

import (
	"cmp"
	"go/ast"
	"go/token"
	"iter"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/edit"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/errflow"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/finalizer"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/harmless"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/source"
)

// A Repair is the remedy for a lost error, in words that fit its place, and as a fix if one is harmless.
type Repair struct {
	finalizer.Loss
	Remedy string
	Fix    edit.Result
}

// Repairs yields the repair of each loss. name is what a fix calls the error where err is taken.
func Repairs(pass *analysis.Pass, losses []finalizer.Loss, name string) iter.Seq[Repair] {
	return func(yield func(Repair) bool) {
		if len(losses) == 0 {
			return
		}
		f := fixer{pass, finalizer.Of(pass).Code(pass), name, map[*ast.BlockStmt]bool{}}
		for _, loss := range losses {
			planned := harmless.NewReturn(pass, f.code, loss)
			fix := f.fix(loss, planned)
			if !yield(Repair{loss, remedy(loss, planned, fix), fix}) {
				return
			}
		}
	}
}

type fixer struct {
	pass      *analysis.Pass
	code      *finalizer.Code
	name      string
	gathering map[*ast.BlockStmt]bool // the functions in which an earlier fix gathers errors
}

// fix makes the function return a lost error unless it is NotFound, and keeps its log line. It takes
// the first draft that meets the conditions.
func (f fixer) fix(loss finalizer.Loss, planned harmless.Return) edit.Result {
	if why := canReturn(f.pass, loss); why != "" {
		return edit.Withhold(why)
	}
	var objection edit.Reason
	for draft := range f.drafts(loss, planned) {
		why := cmp.Or(
			harmless.IsRetried(draft.Return),
			harmless.SkipsNothing(draft.Return),
			harmless.InventsNoResult(draft.Return),
			harmless.CoversEveryFailure(draft.Return),
		)
		switch {
		case why == "" && draft.errs != "":
			f.gathering[draft.body] = true
			return draft.Done("Gather the errors other than NotFound, and return them")
		case why == "":
			return draft.Done("Return the error unless it is NotFound")
		case objection == "" || objection == harmless.EndsLoop:
			objection = why
		}
	}
	return edit.Withhold(cmp.Or(objection, harmless.IsRetried(planned), edit.UnknownShape))
}

// The reasons for no fix that need no draft.
const (
	inCallee      edit.Reason = "the error is dropped in another package"
	foreignError  edit.Reason = "the not-found error of an outside SDK is unknown"
	hidesNotFound edit.Reason = "NotFound arrives here as another error, and could not be ignored"
	firstOfGroup  edit.Reason = "Wait gives only the first error, so NotFound would hide the others"
	notAwaited    edit.Reason = "the call is deferred or runs in a goroutine"
	noErrorResult edit.Reason = "the function returns no error"
)

func canReturn(pass *analysis.Pass, loss finalizer.Loss) edit.Reason {
	switch {
	case loss.Inside:
		return inCallee
	case loss.Carrier.Value() == nil:
		return notAwaited
	case !returnsError(pass, loss.Carrier.Syntax()):
		return noErrorResult
	case loss.Foreign:
		return foreignError
	case loss.HidesNotFound:
		return hidesNotFound
	case model.Of(loss.Carrier.Symbol).Has(model.AwaitGroup):
		return firstOfGroup
	}
	return ""
}

// A repair is one draft of a fix.
type repair struct {
	*site
	harmless.Return
	body    *ast.BlockStmt
	limit   token.Pos // a finalizer's removal in the same function, which the return must precede
	retried bool      // a loop makes the call again while it fails
	wish    string    // the error's name where err is taken
	errs    string    // the list that gathers the error, if it is not returned at once
}

// drafts yields the ways to write the fix, the plainest first: a return at once, one behind all that
// must not be skipped, and one right behind the loop.
func (f fixer) drafts(loss finalizer.Loss, planned harmless.Return) iter.Seq[*repair] {
	call := loss.Carrier.Syntax()
	_, body := source.Func(source.Path(f.pass, call))
	base := repair{Return: planned, body: body, wish: f.name, retried: f.code.Follow(loss.Carrier, errflow.Failure).Has(errflow.Retries)}
	if at := f.code.Follow(loss.Carrier, errflow.Success).Step; at != nil && call.End() < at.Pos() && at.Pos() < body.End() {
		base.limit = at.Pos()
	}
	base.Taken = token.NoPos
	ends := []token.Pos{token.NoPos, max(planned.LastObstacle(), call.Pos()), call.Pos()}
	if f.gathering[body] && loss.Removal == nil {
		ends[0], ends[1] = ends[1], ends[0]
	}
	return func(yield func(*repair) bool) {
		for _, behind := range ends {
			for _, ownTest := range []bool{false, true} {
				r := base
				r.site = newSite(f.pass, call)
				r.IsError = r.isError
				if (!behind.IsValid() || r.gatherUntil(behind, f.code.Package)) && r.takeFailure(ownTest) && !yield(&r) {
					return
				}
			}
		}
	}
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
