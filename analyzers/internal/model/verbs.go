package model

import (
	"go/types"
	"slices"
	"strings"
	"unicode"
)

// Import paths of the API machinery.
const (
	Meta           = "k8s.io/apimachinery/pkg/apis/meta/v1"
	ControllerUtil = Runtime + "/pkg/controller/controllerutil"
)

// verbs knows a client's method by its name and the type of its options. That covers typed,
// generated, dynamic and metadata clients, and a project's own narrower interfaces.
var verbs = map[[2]Symbol]Effect{
	{"Get", Client + ".GetOption"}:                  Get,
	{"Get", Client + ".Object"}:                     Get,
	{"Get", Meta + ".GetOptions"}:                   Get,
	{"List", Client + ".ListOption"}:                List,
	{"List", Meta + ".ListOptions"}:                 List,
	{"Create", Client + ".CreateOption"}:            Create,
	{"Create", Meta + ".CreateOptions"}:             Create,
	{"Apply", Client + ".ApplyOption"}:              Create,
	{"Apply", Meta + ".ApplyOptions"}:               Create,
	{"Update", Client + ".UpdateOption"}:            Update,
	{"Update", Meta + ".UpdateOptions"}:             Update,
	{"Patch", Client + ".PatchOption"}:              Update,
	{"Patch", Meta + ".PatchOptions"}:               Update,
	{"Update", Client + ".SubResourceUpdateOption"}: UpdateStatus,
	{"Patch", Client + ".SubResourcePatchOption"}:   UpdateStatus,
	{"UpdateStatus", Meta + ".UpdateOptions"}:       UpdateStatus,
	{"Delete", Client + ".DeleteOption"}:            Delete,
	{"Delete", Meta + ".DeleteOptions"}:             Delete,
	{"DeleteAllOf", Client + ".DeleteAllOfOption"}:  DeleteMany,
	{"DeleteCollection", Meta + ".DeleteOptions"}:   DeleteMany,

	{"Evict", "k8s.io/api/policy/v1.Eviction"}:             Evict,
	{"Evict", "k8s.io/api/policy/v1beta1.Eviction"}:        Evict,
	{"EvictV1", "k8s.io/api/policy/v1.Eviction"}:           Evict,
	{"EvictV1beta1", "k8s.io/api/policy/v1beta1.Eviction"}: Evict,
}

// verbRows holds the calls that their options do not give away.
var verbRows = []Row{
	row(Get, Client+".Reader", "Get"),
	row(UpdateStatus, Client+".StatusWriter", "Update", "Patch"),
	row(Create, ControllerUtil, "CreateOrUpdate", "CreateOrPatch"),
	row(Update, "sigs.k8s.io/cluster-api/util/patch.Helper", "Patch"),
	row(Update, "sigs.k8s.io/cluster-api/util/deprecated/v1beta1/patch.Helper", "Patch"),
	row(Update, "github.com/fluxcd/pkg/runtime/patch.Helper", "Patch"),
	row(Update, "github.com/fluxcd/pkg/runtime/patch.SerialPatcher", "Patch"),
}

// VerbOf tells which request a function makes, and whether a controller-runtime client makes it.
func VerbOf(obj types.Object) (verb Effect, viaRuntime bool) {
	signature, ok := obj.Type().Underlying().(*types.Signature)
	if !ok || ErrorResult(signature) < 0 {
		return None, false
	}
	if verb := Of(SymbolOf(obj)).Verb(); verb != None {
		return verb, true
	}
	if signature.Recv() == nil {
		return None, false
	}
	for param := range signature.Params().Variables() {
		t := param.Type()
		if options, ok := t.(*types.Slice); ok {
			t = options.Elem()
		}
		if verb, ok := verbs[[2]Symbol{Symbol(obj.Name()), TypeSymbol(t)}]; ok {
			return verb, TypeSymbol(t).Under(Client)
		}
	}
	return None, false
}

// IsSubResourceCreate reports whether the method posts its argument to a sub-resource, which is how
// a controller-runtime client evicts.
func IsSubResourceCreate(s Symbol) bool { return s == Client+".SubResourceWriter.Create" }

// IsEviction reports whether t is an Eviction of any API version.
func IsEviction(t types.Type) bool {
	return TypeSymbol(t).Under("k8s.io/api/policy") && TypeSymbol(t).Name() == "Eviction"
}

// IsLocalRemoval reports whether a call that is named like a delete only changes memory.
func IsLocalRemoval(s Symbol) bool {
	return s.Under(ClientGo+"/tools/cache") || s.Under(ControllerUtil) || s.Under("k8s.io/apimachinery") ||
		s.Under(Cache) || s.Under("github.com/Jeffail/gabs")
}

// words splits a Go name into its words, in lower case.
func words(name string) []string {
	var spaced strings.Builder
	runes := []rune(name)
	for i, r := range runes {
		if i > 0 && unicode.IsUpper(r) && (!unicode.IsUpper(runes[i-1]) || i+1 < len(runes) && unicode.IsLower(runes[i+1])) {
			spaced.WriteByte('_')
		}
		spaced.WriteRune(unicode.ToLower(r))
	}
	return strings.FieldsFunc(spaced.String(), func(r rune) bool { return !unicode.IsLetter(r) })
}

// deleteVerbs may stand anywhere in a name. "release" is a noun as often, and so counts only as its first word.
var deleteVerbs = []string{
	"delete", "remove", "cleanup", "clean up", "destroy", "finalize", "finalise",
	"teardown", "tear down", "deprovision", "revoke", "deregister", "uninstall",
}

// SaysDelete reports whether a name says to take something away, as an order and not as a question.
// It is the one test of a project's spelling here, for SDKs that no row can name.
func SaysDelete(name string) bool {
	said := words(name)
	questions := []string{"is", "has", "can", "should", "needs", "get", "list", "check", "wait", "validate", "new", "build"}
	if len(said) == 0 || slices.Contains(questions, said[0]) {
		return false
	}
	sentence := " " + strings.Join(said, " ") + " "
	return said[0] == "release" || said[0] == "ensure" && said[len(said)-1] == "deleted" ||
		slices.ContainsFunc(deleteVerbs, func(verb string) bool { return strings.Contains(sentence, " "+verb+" ") })
}

// ListerVerb tells the read that a method makes if it has the shape of a generated lister's:
//
//	Get(name string) (*v1.Pod, error)
//	List(selector labels.Selector) ([]*v1.Pod, error)
func ListerVerb(obj types.Object) Effect {
	method, ok := obj.(*types.Func)
	if !ok || method.Signature().Recv() == nil || method.Signature().Params().Len() != 1 || ErrorResult(method.Signature()) != 1 {
		return None
	}
	switch param := method.Signature().Params().At(0).Type(); {
	case method.Name() == "List" && TypeSymbol(param) == "k8s.io/apimachinery/pkg/labels.Selector":
		return List
	case method.Name() == "Get" && param == types.Typ[types.String] &&
		(IsObject(method.Signature().Results().At(0).Type()) || SymbolOf(obj).Under(ClientGo+"/listers")):
		return Get
	}
	return None
}

// IsDryRun reports whether a variable, field or function makes requests a dry run.
func IsDryRun(obj types.Object) bool {
	switch SymbolOf(obj) {
	case Client + ".DryRunAll", Client + ".NewDryRunClient", Client + ".DryRun", Meta + ".DryRun":
		return true
	}
	return false
}
