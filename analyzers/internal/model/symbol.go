// Package model answers what a library call does. Code in dependencies is never read, so this table
// of effects is all that is known of it, and knowing one more call is one more row.
//
// It is unsound where a library changes what a name means between versions, since rows know no
// versions, and for a call that no row names: the analyses take what that is given as handled.
package model

import (
	"go/types"
	"strings"
)

// A Symbol names a declaration the same way in every package and host: "context.Background",
// or "testing.M.Run" for a method or field. A method goes by the type that declares it.
type Symbol string

// Import paths that the tables share.
const (
	Runtime   = "sigs.k8s.io/controller-runtime"
	Manager   = Runtime + "/pkg/manager"
	Signals   = Manager + "/signals"
	Cluster   = Runtime + "/pkg/cluster"
	Client    = Runtime + "/pkg/client"
	Cache     = Runtime + "/pkg/cache"
	Envtest   = Runtime + "/pkg/envtest"
	Reconcile = Runtime + "/pkg/reconcile"
	ClientGo  = "k8s.io/client-go"
	Rest      = ClientGo + "/rest"
	Workqueue = ClientGo + "/util/workqueue"
	Wait      = "k8s.io/apimachinery/pkg/util/wait"
	Ginkgo    = "github.com/onsi/ginkgo"
	Gomega    = "github.com/onsi/gomega"
)

// aliases maps variables that merely hold another package's function to that function.
var aliases = map[Symbol]Symbol{
	Runtime + ".SetupSignalHandler": Signals + ".SetupSignalHandler",
	Runtime + ".NewManager":         Manager + ".New",
	Runtime + ".GetConfig":          Client + "/config.GetConfig",
	Runtime + ".GetConfigOrDie":     Client + "/config.GetConfigOrDie",
	Runtime + ".LoggerInto":         Runtime + "/pkg/log.IntoContext",
	Runtime + ".LoggerFrom":         Runtime + "/pkg/log.FromContext",
	Runtime + ".CreateOrUpdate":     Runtime + "/pkg/controller/controllerutil.CreateOrUpdate",
	Runtime + ".CreateOrPatch":      ControllerUtil + ".CreateOrPatch",
}

// SymbolOf names a function, method, or package-level variable or type. The ctrl aliases go by
// what they stand for, and Ginkgo's and klog's major versions by one path.
func SymbolOf(obj types.Object) Symbol {
	if obj == nil || obj.Pkg() == nil {
		return ""
	}
	if fn, ok := obj.(*types.Func); ok && fn.Signature().Recv() != nil {
		owner := TypeSymbol(fn.Signature().Recv().Type())
		if owner == "" {
			owner = Symbol(packagePath(obj.Pkg()) + ".interface")
		}
		return owner + "." + Symbol(fn.Name())
	}
	symbol := Symbol(packagePath(obj.Pkg()) + "." + obj.Name())
	if target, ok := aliases[symbol]; ok {
		return target
	}
	return symbol
}

// TypeSymbol names the defined type behind t's aliases and one pointer, or is empty.
func TypeSymbol(t types.Type) Symbol {
	if pointer, ok := types.Unalias(t).(*types.Pointer); ok {
		t = pointer.Elem()
	}
	named, ok := types.Unalias(t).(*types.Named)
	if !ok || named.Obj().Pkg() == nil {
		return ""
	}
	return Symbol(packagePath(named.Obj().Pkg()) + "." + named.Obj().Name())
}

func packagePath(pkg *types.Package) string {
	switch path := pkg.Path(); {
	case strings.HasPrefix(path, Ginkgo+"/v2/dsl/"), path == Ginkgo+"/v2", path == Ginkgo+"/extensions/table":
		return Ginkgo
	case path == "k8s.io/klog/v2":
		return "k8s.io/klog"
	default:
		return path
	}
}

// Name returns the last part of the symbol: the function, method or field alone.
func (s Symbol) Name() string { return string(s[strings.LastIndexByte(string(s), '.')+1:]) }

// Owner returns all but the last part: a function's import path, or the type of a method or field.
func (s Symbol) Owner() Symbol { return s[:max(strings.LastIndexByte(string(s), '.'), 0)] }

// Under reports whether the symbol is declared in the package at path, or in one below it.
func (s Symbol) Under(path string) bool {
	rest, ok := strings.CutPrefix(string(s), path)
	return ok && rest != "" && (rest[0] == '.' || rest[0] == '/')
}
