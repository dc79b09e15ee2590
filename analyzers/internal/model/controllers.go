package model

import (
	"go/types"
	"slices"
	"strings"
)

const (
	knativeReconciler = "knative.dev/pkg/reconciler"
	crossplane        = "github.com/crossplane/crossplane-runtime"
)

// Entries holds the effects that make an entry point of a function.
var Entries = SetOf(Reconciles, Finalizes, MakeRunnable, HandlesEvents)

var entryRows = []Row{
	row(Reconciles, Reconcile, "Func", "TypedFunc"),
	row(Reconciles, "knative.dev/pkg/controller", "Reconciler"),
	row(MakeRunnable, Manager, "Runnable", "RunnableFunc"),
	row(HandlesEvents, Runtime+"/pkg/handler/...", "*"),
	row(HandlesEvents, Runtime+"/pkg/predicate/...", "*"),
	row(HandlesEvents, toolsCache, "ResourceEventHandler"),
	row(HandlesEvents, toolsCache+".ResourceEventHandlerFuncs", "*"),
	row(HandlesEvents, toolsCache+".ResourceEventHandlerDetailedFuncs", "*"),
	row(HandlesEvents, toolsCache+".FilteringResourceEventHandler", "FilterFunc"),
}

// IsResult reports whether t is the result of a reconcile.
func IsResult(t types.Type) bool { return TypeSymbol(t) == Reconcile+".Result" }

// IsReconcileMethod reports whether the method makes its type a reconciler, typed or not.
func IsReconcileMethod(name string, signature *types.Signature) bool {
	results := signature.Results()
	return name == "Reconcile" && signature.Recv() != nil && results.Len() == 2 && IsResult(results.At(0).Type())
}

// EntryOf returns the entry point that its signature makes of a function or method. A name counts
// only where a library's interface prescribes it, but for a `Reconcile…` method.
func EntryOf(name string, signature *types.Signature) Effects {
	switch {
	case handlesEvents(name, signature):
		return SetOf(HandlesEvents)
	case signature.Recv() == nil:
		return Effects{}
	case IsReconcileMethod(name, signature):
		return SetOf(Reconciles)
	case isRunnableMethod(name, signature):
		return SetOf(MakeRunnable)
	}
	return frameworkEntry(name, signature)
}

// isRunnableMethod reports whether a method is `Start(context.Context) error`. Before v0.7 it took a stop channel.
func isRunnableMethod(name string, signature *types.Signature) bool {
	if name != "Start" || signature.Params().Len() != 1 || signature.Results().Len() != 1 {
		return false
	}
	param := signature.Params().At(0).Type()
	stop, _ := param.(*types.Chan)
	return ErrorResult(signature) == 0 && (stop != nil && stop.Dir() == types.RecvOnly || TypeSymbol(param) == Context)
}

// frameworkEntry recognises the methods that a framework calls with a context and an object:
//
//	ReconcileKind(ctx, *T) reconciler.Event                     // Knative, and any Reconcile… method
//	FinalizeKind(ctx, *T) reconciler.Event                      // Knative
//	Finalize(ctx, client.Object) (finalizer.Result, error)      // controller-runtime
//	Observe(ctx, *T) (managed.ExternalObservation, error)       // crossplane-runtime, and its kin
func frameworkEntry(name string, signature *types.Signature) Effects {
	params := slices.Collect(signature.Params().Variables())
	if len(params) < 2 || TypeSymbol(params[0].Type()) != Context || ErrorResult(signature) < 0 {
		return Effects{}
	}
	result := TypeSymbol(signature.Results().At(0).Type())
	external := result.Under(crossplane) && strings.Contains(result.Name(), "External") ||
		TypeSymbol(params[1].Type()).Under(crossplane) && slices.Contains([]string{"Create", "Update", "Delete"}, name)
	switch {
	case name == "FinalizeKind" && result == knativeReconciler+".Event", name == "Finalize" && result == Runtime+"/pkg/finalizer.Result":
		return SetOf(Reconciles, Finalizes)
	case external, result == knativeReconciler+".Event",
		strings.HasPrefix(name, "Reconcile") && slices.ContainsFunc(params, func(param *types.Var) bool { return IsObject(param.Type()) }):
		return SetOf(Reconciles)
	}
	return Effects{}
}

// handlesEvents reports whether a function has the signature of an event handler or predicate.
func handlesEvents(name string, signature *types.Signature) bool {
	for param := range signature.Params().Variables() {
		if TypeSymbol(param.Type()).Under(Runtime + "/pkg/event") {
			return true
		}
	}
	if results := signature.Results(); results.Len() == 1 {
		requests, ok := results.At(0).Type().(*types.Slice)
		return ok && TypeSymbol(requests.Elem()) == Reconcile+".Request"
	}
	return signature.Recv() != nil && signature.Results().Len() == 0 &&
		slices.Contains([]string{"OnAdd", "OnUpdate", "OnDelete"}, name)
}

// IsQueue reports whether a type is one of the workqueue's interfaces.
func IsQueue(t Symbol) bool { return t.Under(Workqueue) && strings.HasSuffix(t.Name(), "Interface") }
