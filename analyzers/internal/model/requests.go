package model

import (
	"go/types"
	"slices"
	"strings"
)

// GivesRequestContext reports whether a library call returns a context that ends with one request.
func GivesRequestContext(s Symbol) bool {
	return s == "net/http.Request.Context" || s.Under("google.golang.org/grpc") && s.Name() == "Context"
}

// ServesOneRequest reports whether controller-runtime calls a method of that name for one object at a time.
func ServesOneRequest(method string) bool {
	return slices.Contains([]string{"Reconcile", "Handle", "Default", "ValidateCreate", "ValidateUpdate", "ValidateDelete"}, method)
}

// StopsServer reports whether a library call's name says that it ends what its receiver runs.
func StopsServer(s Symbol) bool {
	return !s.Under("os/signal") && slices.Contains([]string{"Shutdown", "GracefulStop", "Stop", "Close"}, s.Name())
}

// IsRequest reports whether a parameter of the type shows that its function handles one request.
func IsRequest(t types.Type) bool {
	return slices.Contains([]Symbol{"net/http.Request", "net/http.ResponseWriter", Reconcile + ".Request", Runtime + "/pkg/webhook/admission.Request"}, TypeSymbol(t))
}

// SetsAtomically reports whether a library call tests and sets a value in one step.
func SetsAtomically(s Symbol) bool {
	return s.Under("sync") && (strings.HasPrefix(s.Name(), "CompareAndSwap") || s.Name() == "Swap" || s.Name() == "LoadOrStore")
}

// RunsUntilDone reports whether unseen code that takes a context may, by its name, return only when that ends.
func RunsUntilDone(s Symbol) bool {
	return slices.Contains([]string{"Run", "Start", "Serve", "ListenAndServe"}, s.Name())
}
