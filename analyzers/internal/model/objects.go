package model

import (
	"go/types"
	"slices"
)

// Types that the deletion path tells apart.
const (
	ToolsCache         = toolsCache
	ObjectMeta  Symbol = Meta + ".ObjectMeta"
	Tombstone   Symbol = toolsCache + ".DeletedFinalStateUnknown"
	ObjectName  Symbol = toolsCache + ".ObjectName"
	ObjectKey   Symbol = "k8s.io/apimachinery/pkg/types.NamespacedName"
	RequestType Symbol = Reconcile + ".Request"
	apiMeta            = "k8s.io/apimachinery/pkg/api/meta"
)

// An ObjectCall is what a library call does with an API object, its key or its metadata.
type ObjectCall uint8

// The object calls.
const (
	OtherObjectCall ObjectCall = iota // it may keep or store what it is given
	KeepsNothing
	GetsField      // the getter of a field of the metadata
	TestsZero      // of a timestamp
	TestsDeleted   // is true if the deletion timestamp is set
	CopiesObject   // into its result
	CopiesInto     // into its argument
	KeysObject     // returns the namespace and name
	SplitsKey      // returns a queue's key as namespace and name
	ParsesKey      // returns it as one value
	DiffsAgainst   // makes a patch of what differs from its first argument
	SetsOwner      // its first object comes to own another
	NeedsMetadata  // fails for a value that is no object, such as a tombstone
	TakesTombstone // does the same for a tombstone as for its object
	MatchesError   // errors.Is
	ExtractsError  // errors.As
)

var objectCalls = map[Symbol]ObjectCall{
	Meta + ".Time.IsZero":                                TestsZero,
	"time.Time.IsZero":                                   TestsZero,
	crossplane + "/pkg/meta.WasDeleted":                  TestsDeleted,
	crossplane + "/v2/pkg/meta.WasDeleted":               TestsDeleted,
	Client + ".ObjectKeyFromObject":                      KeysObject,
	toolsCache + ".SplitMetaNamespaceKey":                SplitsKey,
	toolsCache + ".ParseObjectName":                      ParsesKey,
	Client + ".MergeFrom":                                DiffsAgainst,
	Client + ".MergeFromWithOptions":                     DiffsAgainst,
	Client + ".StrategicMergeFrom":                       DiffsAgainst,
	ControllerUtil + ".SetOwnerReference":                SetsOwner,
	ControllerUtil + ".SetControllerReference":           SetsOwner,
	Runtime + ".SetControllerReference":                  SetsOwner,
	Meta + ".NewControllerRef":                           SetsOwner,
	apiMeta + ".Accessor":                                NeedsMetadata,
	toolsCache + ".MetaNamespaceKeyFunc":                 NeedsMetadata,
	toolsCache + ".ObjectToName":                         NeedsMetadata,
	toolsCache + ".DeletionHandlingMetaNamespaceKeyFunc": TakesTombstone,
	toolsCache + ".DeletionHandlingObjectToName":         TakesTombstone,
	"errors.Is":       MatchesError,
	"errors.As":       ExtractsError,
	"errors.AsType":   ExtractsError,
	pkgErrors + ".Is": MatchesError,
	pkgErrors + ".As": ExtractsError,

	"github.com/redhat-cop/operator-utils/pkg/util.IsBeingDeleted": TestsDeleted,
}

// ObjectCallOf tells what a function does with the objects that it is given. Generated code and a
// project's own interfaces declare the copies and getters again, so those go by their name.
func ObjectCallOf(s Symbol) ObjectCall {
	if known, ok := objectCalls[s]; ok {
		return known
	}
	switch name := s.Name(); name {
	case "DeepCopy", "DeepCopyObject":
		return CopiesObject
	case "DeepCopyInto":
		return CopiesInto
	case "GetDeletionTimestamp", "GetFinalizers", "GetName", "GetNamespace", "GetObjectMeta":
		return GetsField
	case "GetObjectKind", "DeepEqual":
		return KeepsNothing
	}
	if slices.ContainsFunc([]string{Meta, apiMeta, ControllerUtil, "fmt", "strings", "strconv", "time"}, s.Under) {
		return KeepsNothing
	}
	return OtherObjectCall
}

// HoldsMetadata reports whether t is the struct of an API object or list, or its metadata alone. One
// that only embeds a pointer to an object is not.
func HoldsMetadata(t types.Type) bool {
	fields, ok := t.Underlying().(*types.Struct)
	if !ok {
		return false
	}
	switch TypeSymbol(t) {
	case ObjectMeta, Meta + ".ListMeta", Meta + "/unstructured.Unstructured", Meta + "/unstructured.UnstructuredList":
		return true
	}
	for field := range fields.Fields() {
		if field.Embedded() && HoldsMetadata(field.Type()) {
			return true
		}
	}
	return false
}

// IsCustomKind reports whether an object's type is known to be that of a custom resource.
func IsCustomKind(t Symbol) bool {
	return t != "" && !t.Under("k8s.io") && !t.Under("github.com/openshift/api")
}

// IsConfiguration reports whether t is the type of a Secret or ConfigMap, which no controller of its own keeps in place.
func IsConfiguration(t Symbol) bool {
	return t == "k8s.io/api/core/v1.Secret" || t == "k8s.io/api/core/v1.ConfigMap"
}

// IsTransient reports whether to create an object of the type makes nothing that would need cleaning up.
func IsTransient(t Symbol) bool {
	return t == "k8s.io/api/core/v1.Event" || t.Under("k8s.io/api/events") || t.Under("k8s.io/api/authorization") || t.Under("k8s.io/api/authentication")
}

// IsDeleteHandlerField reports whether an informer calls the function in a struct's field for each delete.
func IsDeleteHandlerField(s Symbol) bool {
	return s == toolsCache+".ResourceEventHandlerFuncs.DeleteFunc" || s == toolsCache+".ResourceEventHandlerDetailedFuncs.DeleteFunc"
}

// TombstoneForm returns the name of the function of package cache that does what s does, and takes a
// tombstone too. It is empty if there is none.
func TombstoneForm(s Symbol) string {
	if s.Owner() != toolsCache || objectCalls[s] != NeedsMetadata {
		return ""
	}
	return "DeletionHandling" + s.Name()
}
