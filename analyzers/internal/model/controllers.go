package model

import (
	"go/types"
	"slices"
	"strings"
)

// IsResult reports whether t is the result of a reconcile.
func IsResult(t types.Type) bool { return TypeSymbol(t) == Reconcile+".Result" }

// IsReconcileMethod reports whether the method makes its type a reconciler, typed or not.
func IsReconcileMethod(name string, signature *types.Signature) bool {
	results := signature.Results()
	return name == "Reconcile" && signature.Recv() != nil && results.Len() == 2 && IsResult(results.At(0).Type())
}

// IsReconcileFunc reports whether t is the type that makes a function a reconciler.
func IsReconcileFunc(t types.Type) bool {
	s := TypeSymbol(t)
	return s == Reconcile+".Func" || s == Reconcile+".TypedFunc"
}

// IsRunnableType reports whether t is the manager's Runnable or its adapter for functions.
func IsRunnableType(t types.Type) bool {
	s := TypeSymbol(t)
	return s == Manager+".Runnable" || s == Manager+".RunnableFunc"
}

// IsRunnableMethod reports whether the method makes its type a Runnable. Before v0.7 it took a stop channel.
func IsRunnableMethod(name string, signature *types.Signature) bool {
	if name != "Start" || signature.Recv() == nil || signature.Params().Len() != 1 || signature.Results().Len() != 1 {
		return false
	}
	param := signature.Params().At(0).Type()
	_, stop := param.(*types.Chan)
	return ErrorResult(signature) == 0 && (stop || TypeSymbol(param) == Context)
}

// IsEventCallback reports whether t is a type through which functions become event handlers or predicates.
func IsEventCallback(t types.Type) bool {
	s := TypeSymbol(t)
	return isEventPackage(s) || s.Under(ClientGo+"/tools/cache") && strings.Contains(s.Name(), "ResourceEventHandler")
}

// TakesEventCallback reports whether a library function makes an event handler or predicate of its argument.
func TakesEventCallback(s Symbol) bool { return isEventPackage(s) }

func isEventPackage(s Symbol) bool {
	return s.Under(Runtime+"/pkg/handler") || s.Under(Runtime+"/pkg/predicate")
}

// HandlesEvents reports whether a function has the signature of an event handler or predicate.
func HandlesEvents(name string, signature *types.Signature) bool {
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
