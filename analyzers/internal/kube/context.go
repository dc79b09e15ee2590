package kube

import (
	"go/types"
	"strings"
)

// Symbols that stand for a lifetime.
const (
	Context     Symbol = "context.Context"
	SpecContext Symbol = Ginkgo + "/v2/internal.SpecContext"
	NeverStop   Symbol = Wait + ".NeverStop"
	Close       Symbol = "builtin.close"

	// PollWithDeadline gives its condition a context with a deadline.
	PollWithDeadline Symbol = Wait + ".PollUntilContextTimeout"
)

var contextRows = []row{
	{RootContext, "context", []string{"Background", "TODO", "WithoutCancel"}},
	{RootContext, "golang.org/x/net/context", []string{"Background", "TODO"}},
	{WrapContext, "context", []string{"WithValue"}},
	{WrapContext, "golang.org/x/net/context", []string{"WithValue"}},
	{WrapContext, Runtime + "/pkg/log", []string{"IntoContext"}},
	{WrapContext, Wait, []string{"ContextForChannel"}},
	{WrapContext, "k8s.io/apiserver/pkg/endpoints/request", []string{"WithValue", "WithNamespace", "WithUser"}},
	{CancelContext, "context", []string{"WithCancel", "WithCancelCause"}},
	{CancelContext, "golang.org/x/net/context", []string{"WithCancel"}},
	{ExpireContext, "context", []string{"WithTimeout", "WithTimeoutCause", "WithDeadline", "WithDeadlineCause"}},
	{ExpireContext, "golang.org/x/net/context", []string{"WithTimeout", "WithDeadline"}},
	{GroupContext, "golang.org/x/sync/errgroup", []string{"WithContext"}},
	{SignalContext, Signals, []string{"SetupSignalHandler"}},
	{SignalContext, Runtime + "/pkg/runtime/signals", []string{"SetupSignalHandler"}},
	{SendSignal, "syscall", []string{"Kill"}},
	{SendSignal, "os.Process", []string{"Signal"}},
	{NotifyContext, "os/signal", []string{"NotifyContext"}},
	{DoneChannel, Context, []string{"Done"}},
	{CloseChannel, "builtin", []string{"close"}},
}

// loggerContext recognises a logging library's call that puts a logger into a context.
func loggerContext(s Symbol, sig *types.Signature) Role {
	if sig.Results().Len() != 1 || TypeSymbol(sig.Results().At(0).Type()) != Context ||
		sig.Params().Len() == 0 || TypeSymbol(sig.Params().At(0).Type()) != Context {
		return NoRole
	}
	if name := strings.ToLower(string(s)); strings.Contains(name, "log") || strings.Contains(name, "zap") {
		return WrapContext
	}
	return NoRole
}

// OnlyLogs reports whether a library call reads no more from a context than its logger and values.
func OnlyLogs(s Symbol) bool {
	return IsLogger(s) || s.Under(Runtime+"/pkg/log") || s == Context+".Value"
}
