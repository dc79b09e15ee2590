package model

import (
	"go/types"
	"slices"
	"strings"
)

// OnlyTells reports whether a call changes nothing outside the process and its logs: it logs, records,
// formats, makes or tests an error, reads a value, requeues or unlocks.
func OnlyTells(s Symbol, signature *types.Signature) bool {
	does, results := Of(s), signature.Results()
	switch {
	case does.Has(Exit, Abort), s.Under("fmt") && strings.HasPrefix(s.Name(), "Fprint"):
		return false
	case does.Has(Logs, Records), does.OnError() != None, s.Under("sync") && does.Has(Acquires, Releases), IsLogSignature(signature):
		return true
	case results.Len() == 1 && Of(TypeSymbol(results.At(0).Type())+".Info").Has(Logs):
		return true // it gives a logger
	}
	isGetter := signature.Params().Len() == 0 && results.Len() == 1 && (s.Name() == "Error" || !IsError(results.At(0).Type()))
	return isGetter || s == Client+".ObjectKeyFromObject" ||
		slices.ContainsFunc([]string{"fmt", "errors", "strings", "strconv", "time", "context", "math", Workqueue}, s.Under)
}

// OnlyComputes reports whether a library's function or method works on memory alone.
func OnlyComputes(s Symbol) bool {
	return slices.ContainsFunc([]string{
		"bytes", "context", "encoding", "errors", "maps", "math", "reflect", "regexp", "slices", "sort", "strconv", "strings", "sync", "time",
		"k8s.io/api", "k8s.io/apimachinery",
	}, s.Under)
}
