package model

import "slices"

// followed lists the library structs whose every field is followed, numbers and flags too.
var followed = []Symbol{
	Environment, ManagerOptions, RestConfig, ConfigOverrides, Kubeconfig, ListOptions, PodLogOptions, Duration, Wait + ".Backoff", "sync.WaitGroup",
	ElectionConfig,
}

// IsFollowed reports whether the analyses keep all that is stored in a struct of this type.
func IsFollowed(t Symbol) bool { return slices.Contains(followed, t) || slices.Contains(decorators, t) }

// IsInert reports whether a library type is known to hold no context, client, config, queue or
// function of ours, although its definition would allow it.
func IsInert(t Symbol) bool {
	return t.Under("k8s.io/api") || t.Under("k8s.io/apimachinery/pkg/apis") || t.Under("k8s.io/apimachinery/pkg/runtime") ||
		t.Under("k8s.io/apimachinery/pkg/util/validation") || t.Under("k8s.io/apimachinery/pkg/api") ||
		t.Under("k8s.io/apimachinery/pkg/labels") || t.Under("k8s.io/apiextensions-apiserver/pkg/apis") ||
		t.Under("github.com/go-logr/logr") || t.Under("k8s.io/klog") || t.Under("log") || t.Under("io") && t != "io.Closer" || t.Under("reflect") ||
		t.Under(Gomega) || t == Client+".Object" || t == Client+".ObjectList" || t == Client+".Patch"
}

// OnlyInspects reports whether a library call is known to keep nothing of one of its arguments,
// the receiver being the first, and to end nothing through it.
func OnlyInspects(s Symbol, arg int) bool {
	return IsEnvironment(s.Owner()) && arg == 0 || s.Under(Gomega) || s.Under("fmt") ||
		s.Under("github.com/stretchr/testify/assert") || s.Under("github.com/stretchr/testify/require")
}
