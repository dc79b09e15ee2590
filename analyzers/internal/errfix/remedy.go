package errfix

import (
	"go/ast"
	"go/types"

	"golang.org/x/tools/go/analysis"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/edit"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/finalizer"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/harmless"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/source"
)

// remedy says what to do about a lost error, in words that can be followed where it stands.
func remedy(loss finalizer.Loss, planned harmless.Return, fix edit.Result) string {
	unless, retried := unlessGone(loss), harmless.IsRetried(planned)
	passUp, failOnIt := "pass it up so that the reconcile fails,"+unless, "fail the reconcile on that"
	if loss.Removal == nil && !loss.Write && fix.Fix == nil { // the delete may be optional, and forbidden for good
		passUp, failOnIt = "pass it up so that the reconcile fails once its other work is done,"+unless, failOnIt+" once its other work is done,"
	}
	switch {
	case loss.Inside:
		return "have it return the error, and " + failOnIt + unless
	case model.ErrorResult(loss.Carrier.Parent().Signature) < 0 && loss.Carrier.Parent().Parent() == nil && fix.Fix != nil, fix.Withheld == callerCannotReturn:
		return passUp
	case retried == harmless.EndsManager:
		return "try it again later" + unless + ", since an error returned from here would end the manager"
	case retried == harmless.InWorker:
		return "put the key back on the queue" + unless
	case retried == harmless.RemovedAnyway && fix.Withheld != noErrorResult:
		return "keep the finalizer and fail the reconcile" + unless
	case retried == harmless.SetsOffRollback:
		return "ask for a requeue" + unless
	case fix.Withheld == firstOfGroup:
		return "ignore NotFound in each goroutine, and return this error"
	case loss.HidesNotFound:
		return "ignore NotFound at the request itself, and fail the reconcile on any other error"
	case fix.Withheld == notAwaited, fix.Withheld == noErrorResult, retried != "" && retried != harmless.NeverComesBack:
		return passUp
	case retried == harmless.NeverComesBack && fix.Fix == nil:
		unless += ", and see that the retry comes back here"
	case fix.Withheld == harmless.InventsResult:
		unless += ", beside results that the callers can still use"
	}
	switch harmless.SkipsNothing(planned) {
	case harmless.EndsLoop:
		return "go on with the loop, and then return it" + unless
	case harmless.SkipsRelease:
		return "release what is held, and then return it" + unless
	case harmless.SkipsWork:
		return "do the remaining work, the callers' too, and then return it" + unless
	}
	return "return it" + unless
}

func unlessGone(loss finalizer.Loss) string {
	if loss.Foreign {
		return " unless it says that there is nothing to delete"
	}
	return " unless it is NotFound"
}

// returnsError reports whether the last result of the function around a node is an error.
func returnsError(pass *analysis.Pass, at ast.Node) bool {
	signature, _ := source.Func(source.Path(pass, at))
	if signature == nil || signature.Results.NumFields() == 0 {
		return false
	}
	last := pass.TypesInfo.TypeOf(signature.Results.List[len(signature.Results.List)-1].Type)
	return types.Identical(last.Underlying(), types.Universe.Lookup("error").Type().Underlying())
}
