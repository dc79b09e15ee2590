package finalizer

import (
	"slices"

	"honnef.co/go/tools/go/ir"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/callgraph"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/errflow"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
)

// kinds is a set of the calls that an error may stem from.
type kinds uint8

const (
	runtimeDelete  kinds = 1 << iota // through a controller-runtime client
	clientGoDelete                   // through any other Kubernetes client
	listedDelete                     // one that the user names
	namedDelete                      // it counts only ahead of a finalizer's removal
	runtimeWrite                     // stores a finalizer's removal
	clientGoWrite

	apiDelete  = runtimeDelete | clientGoDelete
	sureDelete = apiDelete | listedDelete
	anyWrite   = runtimeWrite | clientGoWrite
)

// kindsOf returns what a call's error may stem from, apart from the bodies in this package.
func (c *Code) kindsOf(call *callgraph.Site) kinds {
	var found kinds
	if call.Body() == nil {
		found = c.reported(call, c.callee(call))
	}
	_, writes := c.writes[call]
	switch named, listed := model.SaysDelete(call.Name()), isListed(call.Symbol); {
	case !writes && !named && !IsDelete(call) && !listed, !c.CanFail(call):
	case IsDelete(call) && call.ViaRuntime:
		found |= runtimeDelete
	case IsDelete(call):
		found |= clientGoDelete
	case listed:
		found |= listedDelete
	case writes && (call.ViaRuntime || call.Verb == model.None):
		found |= runtimeWrite
	case writes:
		found |= clientGoWrite
	case named && c.mayDelete(call):
		found |= namedDelete
	}
	return found
}

// IsDelete reports whether a call is itself a request that deletes.
func IsDelete(call *callgraph.Site) bool { return model.Deleting.Has(call.Verb) }

// mayDelete tells the calls that are named like a delete from those that are seen to do something
// else: to remove a finalizer, to edit an object that they are given, or to compute a result.
func (c *Code) mayDelete(call *callgraph.Site) bool {
	does := c.Does(call)
	switch {
	case model.IsLocalRemoval(call.Symbol), call.Deferred(), c.Removes(call.CallInstruction), usesOtherResults(call):
		return false
	case c.Sees(call):
		return does.Meets(model.Deleting) || does.Has(model.CallsOut) || does.Has(model.Update) && c.callee(call).Updates == 0
	}
	return errflow.TakesContext(call) || len(Objects(call)) == 0
}

// usesOtherResults reports whether a call gives a result, other than its error or a reconcile.Result, that is read.
func usesOtherResults(call *callgraph.Site) bool {
	for i := range call.Common().Signature().Results().Len() {
		if result := call.Result(i); result != nil && result != call.Err() && !model.IsResult(result.Type()) &&
			slices.ContainsFunc(*result.Referrers(), func(use ir.Instruction) bool {
				_, blank := use.(*ir.BlankStore)
				return !blank
			}) {
			return true
		}
	}
	return false
}

// reported returns the failures that a helper's error reports at this call.
func (c *Code) reported(call *callgraph.Site, helper *summary) kinds {
	if helper.Conditional != 0 && c.selectsDelete(call, helper) {
		return helper.Returns | helper.Conditional
	}
	return helper.Returns
}
