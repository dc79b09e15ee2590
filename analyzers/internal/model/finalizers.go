package model

import (
	"go/types"
	"regexp"
)

// RemovesFinalizer reports whether a library function takes a finalizer off its first argument.
func RemovesFinalizer(s Symbol) bool {
	return s.Name() == "RemoveFinalizer" || s == ControllerUtil+".RemoveFinalizerWithError"
}

// SetsFinalizers reports whether a method replaces its receiver's finalizers.
func SetsFinalizers(s Symbol) bool { return s.Name() == "SetFinalizers" }

// GetsFinalizers reports whether a method returns its receiver's finalizers.
func GetsFinalizers(s Symbol) bool { return s.Name() == "GetFinalizers" }

// IsFinalizers reports whether the field is the list of finalizers in an object's metadata.
func IsFinalizers(field *types.Var) bool {
	return field != nil && field.Name() == "Finalizers" && field.Pkg().Path() == Meta
}

var finalizerPatch = regexp.MustCompile(`"finalizers"\s*:\s*(null|\[\s*\])|"remove"[^}]*"/metadata/finalizers`)

// PatchRemovesFinalizer reports whether the text of a merge or JSON patch removes a finalizer.
func PatchRemovesFinalizer(patch string) bool { return finalizerPatch.MatchString(patch) }

// IsObject reports whether values of t are API objects, or lists of them.
func IsObject(t types.Type) bool {
	method, _, _ := types.LookupFieldOrMethod(t, false, nil, "GetObjectKind")
	return method != nil && TypeSymbol(t) != Meta+".DeleteOptions"
}
