package model

const errgroup = "golang.org/x/sync/errgroup.Group"

var callbackRows = []Row{
	row(CallNow, Ginkgo, "By"),
	row(CallNow, Gomega, "InterceptGomegaFailure", "InterceptGomegaFailures"),
	row(CallOnce, "sync.Once", "Do"),
	row(CallAsync, "sync.WaitGroup", "Go"),
	row(CallAsync, errgroup, "Go", "TryGo"),
	row(CallAsync, Wait+".Group", "Start", "StartWithChannel", "StartWithContext"),
	row(WrapFunc, "sync", "OnceFunc", "OnceValue", "OnceValues"),
	row(LeaveGroup, "sync.WaitGroup", "Done"),
	row(AwaitGroup, "sync.WaitGroup", "Wait"),
	row(AwaitGroup, errgroup, "Wait"),
	row(AwaitGroup, Wait+".Group", "Wait"),
	row(CallAgain, Gomega+"/...", "Eventually*"),
	row(CallAgain, "github.com/stretchr/testify/...", "Eventually*"),
	row(CallAgain, Wait, "Poll*", "ExponentialBackoff*"),
	row(CallAgain, Wait+".DelayFunc", "Until"),
	row(CallAgain, Retry, "OnError", "RetryOnConflict"),
	row(CallAgain, backoff+"/...", "Retry", "RetryWith*", "RetryNotify*"),
	row(CallAgain, retryGo+"/...", "Do", "DoWithData"),
	row(AddsActor, "github.com/oklog/run.Group", "Add"),
	row(CallLater, "time", "AfterFunc").on(1),
	row(CallLater, "context", "AfterFunc").on(1),
	row(CallLater, "net/http/...", "*"),
}
