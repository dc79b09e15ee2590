package ctxwait

import (
	"go/types"

	"golang.org/x/tools/go/types/typeutil"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/edit"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/harmless"
)

// bindRetry gives the context to a retry of cenkalti/backoff by its policy, and to one of avast/retry-go as an option.
func (f fixer) bindRetry() edit.Result {
	ctx, _, why := f.interruptOn(f.call, harmless.Unbounded)
	if why != "" {
		return edit.Withhold(why)
	}
	callee, direct := typeutil.Callee(f.pass.TypesInfo, f.call).(*types.Func)
	if !direct || f.call.Ellipsis.IsValid() || len(f.call.Args) < callee.Signature().Params().Len()-1 {
		return edit.Withhold("the retry is not called directly, with its arguments spelt out")
	}
	switch library := callee.Pkg(); {
	case callee.Signature().Variadic() && library.Scope().Lookup("DoWithData") != nil: // some earlier versions return nil when the context ends
		f.AddAfter(f.call.Args[len(f.call.Args)-1], f.Qualified(f.call.Pos(), library.Path(), "Context", library.Name())+"("+ctx+")")
	case len(f.call.Args) > 1 && library.Scope().Lookup("WithContext") != nil:
		policy := f.call.Args[1]
		f.Insert(policy.Pos(), f.Qualified(policy.Pos(), library.Path(), "WithContext", library.Name())+"(")
		f.Insert(policy.End(), ", "+ctx+")")
	default:
		return edit.Withhold("this version of the library is not known to fail when a context ends")
	}
	return f.Done("Give the retry the context")
}
