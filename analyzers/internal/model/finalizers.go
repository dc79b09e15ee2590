package model

import (
	"go/types"
	"regexp"
	"slices"
)

const sets = "k8s.io/apimachinery/pkg/util/sets"

var crossplaneMeta = []Symbol{"github.com/crossplane/crossplane-runtime/pkg/meta", "github.com/crossplane/crossplane-runtime/v2/pkg/meta"}

var finalizerRows = slices.Concat([]Row{
	row(AddsFinalizer, ControllerUtil, "AddFinalizer*"),
	row(RemovesFinalizer, ControllerUtil, "RemoveFinalizer*"),
	row(TestsFinalizer, ControllerUtil, "ContainsFinalizer"),
	row(FiltersList, "slices", "Delete", "DeleteFunc"),
	row(FiltersList, "golang.org/x/exp/slices", "Delete", "DeleteFunc"),
	row(FiltersList, "k8s.io/utils/strings/slices", "Filter"),
	row(FiltersList, "k8s.io/kubernetes/pkg/util/slice", "RemoveString"),
	row(FiltersList, "k8s.io/kubectl/pkg/util/slice", "RemoveString"),
	row(FiltersList, "github.com/samber/lo", "Filter", "Reject", "Without"),
	row(FiltersList, sets+"/...", "Delete", "Difference"),
},
	forEach(AddsFinalizer, crossplaneMeta, "AddFinalizer"),
	forEach(RemovesFinalizer, crossplaneMeta, "RemoveFinalizer"),
	forEach(TestsFinalizer, crossplaneMeta, "FinalizerExists"),
)

// IsSetCall reports whether a call makes, changes or lists one of apimachinery's sets.
func IsSetCall(s Symbol) bool { return s.Under(sets) }

// SetsMetadata reports whether a method is metav1.Object's setter of a field, which a project's own
// interfaces declare again.
func SetsMetadata(s Symbol, field string) bool { return isAccessor(s, "Set", field) }

// GetsMetadata is SetsMetadata for the getter.
func GetsMetadata(s Symbol, field string) bool { return isAccessor(s, "Get", field) }

func isAccessor(s Symbol, prefix, field string) bool {
	name := s.Name()
	return len(name) == len(prefix)+len(field) && name[:len(prefix)] == prefix && name[len(prefix):] == field
}

// IsMetadata reports whether a field is the named one of package metav1.
func IsMetadata(field *types.Var, name string) bool {
	return field != nil && field.Name() == name && field.Pkg().Path() == Meta
}

// MayBePatch reports whether t is the type of a patch, or of its text.
func MayBePatch(t types.Type) bool {
	return TypeSymbol(t) == Client+".Patch" || types.Identical(t, types.NewSlice(types.Typ[types.Byte]))
}

var finalizerPatch = regexp.MustCompile(`"finalizers"\s*:\s*(null|\[\s*\])|"remove"[^}]*"/metadata/finalizers`)

// PatchRemovesFinalizer reports whether the text of a merge or JSON patch removes a finalizer.
func PatchRemovesFinalizer(patch string) bool { return finalizerPatch.MatchString(patch) }

// IsObject reports whether values of t are API objects, or lists of them.
func IsObject(t types.Type) bool {
	method, _, _ := types.LookupFieldOrMethod(t, false, nil, "GetObjectKind")
	return method != nil && TypeSymbol(t) != Meta+".DeleteOptions"
}

// IsAnyKind reports whether an API object of the type may be of any kind.
func IsAnyKind(t types.Type) bool {
	s := TypeSymbol(t)
	return types.IsInterface(t) || s.Under(Meta+"/unstructured") || s == Meta+".PartialObjectMetadata" || s == Meta+".PartialObjectMetadataList"
}
