package kube

import (
	"go/types"
	"strings"
)

const errgroup = "golang.org/x/sync/errgroup.Group"

var callbackRows = []row{
	{CallNow, Ginkgo, []string{"By"}},
	{CallNow, Gomega, []string{"InterceptGomegaFailure", "InterceptGomegaFailures"}},
	{CallOnce, "sync.Once", []string{"Do"}},
	{CallAsync, "sync.WaitGroup", []string{"Go"}},
	{CallAsync, errgroup, []string{"Go", "TryGo"}},
	{CallAsync, Wait + ".Group", []string{"Start", "StartWithChannel", "StartWithContext"}},
	{WrapFunc, "sync", []string{"OnceFunc", "OnceValue", "OnceValues"}},
	{LeaveGroup, "sync.WaitGroup", []string{"Done"}},
	{AwaitGroup, "sync.WaitGroup", []string{"Wait"}},
	{AwaitGroup, errgroup, []string{"Wait"}},
	{AwaitGroup, Wait + ".Group", []string{"Wait"}},
}

// retryHelper recognises the polls and retries of Gomega, testify, apimachinery and backoff.
func retryHelper(s Symbol, _ *types.Signature) Role {
	name := s.Name()
	switch {
	case (s.Under(Gomega) || s.Under("github.com/stretchr/testify")) && strings.HasPrefix(name, "Eventually"),
		s.Owner() == Wait && (strings.HasPrefix(name, "Poll") || strings.HasPrefix(name, "ExponentialBackoff")),
		s.Owner() == ClientGo+"/util/retry",
		s == Wait+".DelayFunc.Until",
		isBackoffRetry(s):
		return CallAgain
	}
	return NoRole
}
