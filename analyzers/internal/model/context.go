package model

import "go/types"

// Symbols that stand for a lifetime.
const (
	Context     Symbol = "context.Context"
	SpecContext Symbol = Ginkgo + "/v2/internal.SpecContext"
	NeverStop   Symbol = Wait + ".NeverStop"
	Close       Symbol = "builtin.close"

	// PollWithDeadline gives its condition a context with a deadline.
	PollWithDeadline Symbol = Wait + ".PollUntilContextTimeout"
)

var contextRows = []Row{
	row(RootContext, "context", "Background", "TODO", "WithoutCancel"),
	row(RootContext, "golang.org/x/net/context", "Background", "TODO"),
	row(WrapContext, "context", "WithValue"),
	row(WrapContext, "golang.org/x/net/context", "WithValue"),
	row(WrapContext, Runtime+"/pkg/log", "IntoContext"),
	row(WrapContext, "knative.dev/pkg/logging", "WithLogger"),
	row(WrapContext, Wait, "ContextForChannel"),
	row(WrapContext, "k8s.io/apiserver/pkg/endpoints/request", "WithValue", "WithNamespace", "WithUser"),
	row(CancelContext, "context", "WithCancel", "WithCancelCause"),
	row(CancelContext, "golang.org/x/net/context", "WithCancel"),
	row(ExpireContext, "context", "WithTimeout", "WithTimeoutCause", "WithDeadline", "WithDeadlineCause"),
	row(ExpireContext, "golang.org/x/net/context", "WithTimeout", "WithDeadline"),
	row(GroupContext, "golang.org/x/sync/errgroup", "WithContext"),
	row(SendSignal, "syscall", "Kill"),
	row(SendSignal, "os.Process", "Signal"),
	row(NotifyContext, "os/signal", "NotifyContext"),
	row(DetachContext, "context", "WithoutCancel"),
	row(AskContext, Context, "Err"),
	row(AskContext, "context", "Cause", "Canceled"),
	row(AskContext, Wait, "Interrupted"),
	row(DoneChannel, Context, "Done"),
	row(CloseChannel, "builtin", "close"),
}

// loggerContext recognises a logging library's call that puts a logger into a context.
func loggerContext(s Symbol, sig *types.Signature) Effect {
	if sig.Results().Len() != 1 || TypeSymbol(sig.Results().At(0).Type()) != Context ||
		sig.Params().Len() == 0 || TypeSymbol(sig.Params().At(0).Type()) != Context {
		return None
	}
	if Of(s).Has(Logs) {
		return WrapContext
	}
	return None
}

// OnlyLogs reports whether a library call reads no more from a context than its logger and values.
func OnlyLogs(s Symbol) bool {
	return Of(s).Has(Logs) || s == Context+".Value"
}
