//go:build unix

package witness

// A witness is a defective file under testdata/witness/RULE, with patterns for what running it shows.
// The harm must show before the fix and not after it, and the cure the other way round.
type witness struct {
	fixture string
	harm    string
	cure    string // "" where the finding has no fix, and no FIXTURE.cured shows what its message advises
}

const (
	stopHangs  = `timeout waiting for process kube-apiserver to stop`
	suiteEnds  = `(?s)\nPASS\n.*exit status 0, 0 servers left`
	cutOff     = `reconcile started\nsignal: terminated`
	survives   = `still running long after SIGTERM`
	finished   = `reconcile started\nreconcile finished\nexit status 0`
	blocked    = `request still blocked`
	timedOut   = `request ended: .*(Timeout exceeded|deadline exceeded)`
	childLeaks = `failing deletes: parent gone, child left`
	bothGo     = `failing deletes: parent gone, child gone\nabsent child: parent gone`
	leaks      = `goroutines left: [1-9]`
	noLeaks    = `goroutines left: 0`
	graceSpent = `manager ended: failed waiting for all runnables to end within grace period`
	prompt     = `manager ended: <nil>`
	orphans    = `exit status 0, 2 servers left`
)

var witnesses = []witness{
	{"managerctx/background/main.go", cutOff, finished},
	{"managerctx/unusedsignal/main.go", survives, finished},
	{"managerctx/variable/main.go", cutOff, finished},
	{"managerctx/ignored/suite_test.go", stopHangs, suiteEnds},
	{"managerctx/shadowed/suite_test.go", stopHangs, suiteEnds},
	{"managerctx/nocancel/suite_test.go", stopHangs, suiteEnds},
	{"managerctx/plain/deferred_test.go", stopHangs, suiteEnds},
	{"managerctx/plain/logger_test.go", stopHangs, suiteEnds},
	{"managerctx/plain/nostop_test.go", leaks, noLeaks},

	{"envteststop/late/suite_test.go", stopHangs, suiteEnds},
	{"envteststop/local/suite_test.go", stopHangs, suiteEnds},
	{"envteststop/method/suite_test.go", stopHangs, suiteEnds},
	{"envteststop/eachspec/suite_test.go", stopHangs, suiteEnds},
	{"envteststop/plain/later_test.go", stopHangs, suiteEnds},
	{"envteststop/plain/helper_test.go", stopHangs, suiteEnds},
	{"envteststop/plain/defers_test.go", stopHangs, suiteEnds},
	{"envteststop/plain/cleanups_test.go", stopHangs, suiteEnds},
	{"envteststop/plain/testcontext_test.go", stopHangs, suiteEnds},

	{"resttimeout/remote/literal.go", blocked, timedOut},
	{"resttimeout/remote/kubeconfig.go", blocked, timedOut},
	{"resttimeout/remote/loaded.go", blocked, timedOut},
	{"resttimeout/remote/shared.go", blocked, `watch still blocked\n` + timedOut},
	{"resttimeout/remote/late.go", blocked, timedOut},
	{"resttimeout/remote/number.go", timedOut, `request ended: <nil>`},

	{"deleteerr/bare/reconciler.go", childLeaks, bothGo},
	{"deleteerr/blank/reconciler.go", childLeaks, bothGo},
	{"deleteerr/logged/reconciler.go", childLeaks, bothGo},
	{"deleteerr/notfound/reconciler.go", childLeaks, bothGo},
	{"deleteerr/compared/reconciler.go", childLeaks, bothGo},
	{"deleteerr/early/reconciler.go", `failing deletes: parent Terminating`, bothGo},
	{"deleteerr/gathered/reconciler.go", childLeaks, bothGo},
	{"deleteerr/helper/reconciler.go", childLeaks, bothGo},
	{"deleteerr/retried/reconciler.go", childLeaks, bothGo},
	{"deleteerr/scoped/reconciler.go", childLeaks, bothGo},
	{"deleteerr/switched/reconciler.go", childLeaks, bothGo},
	{"deleteerr/typed/reconciler.go", childLeaks, bothGo},

	{"deletenotfound/returned/reconciler.go", `absent child: parent Terminating`, bothGo},
	{"finalizererr/logged/reconciler.go", `failing updates: parent Terminating`, `failing updates: parent gone`},
	{"deletefallthrough/remade/reconciler.go", `parent gone, child left`, `parent gone, child gone`},
	{"deletegate/secret/reconciler.go", `absent child: parent Terminating`, bothGo},
	{"deletewait/owned/reconciler.go", `parent Terminating`, `parent gone, child gone`},
	{"finalizeradd/refused/reconciler.go", `no new finalizers can be added`, `reconcile ended: <nil>`},
	{"finalizerorder/first/reconciler.go", childLeaks, bothGo},
	{"finalizerstore/emptypatch/reconciler.go", `parent Terminating`, `parent gone, child gone`},
	{"lookuperr/guarded/reconciler.go", `failing reads: parent gone, child left`, `failing reads: parent gone, child gone`},
	{"tombstone/asserted/handler.go", `is cache.DeletedFinalStateUnknown, not \*v1.Secret`, `handled the delete of a`},
	{"jobpods/plain/job.go", `job gone: false, finalizers: \[orphan\]`, `job gone: true`},

	{"sigterm/interrupt/main.go", cutOff, finished},
	{"sigterm/twice/main.go", `panic: close of closed channel`, finished},
	{"sigterm/blocks/main.go", survives, ""},
	{"leaserelease/kept/main.go", `waited for the lease to expire`, `(?s)elected at once.*elected at once`},

	{"neverstop/loops/informer.go", leaks, noLeaks},
	{"neverstop/loops/until.go", leaks, noLeaks},
	{"queueshutdown/open/controller.go", leaks, noLeaks},
	{"ctxwait/sleep/reconciler.go", graceSpent, prompt},
	{"ctxwait/poll/reconciler.go", graceSpent, prompt},
	{"watchtimeout/cut/watch.go", `watch is open\nwatch ended: <nil>`, ""},

	{"httptimeout/silent/main.go", graceSpent, prompt},
	{"detachedctx/todo/main.go", graceSpent, prompt},
	{"deadctx/farewell/main.go", `last write: .*context canceled`, `last write: <nil>`},
	{"exitskips/unawaited/main.go", `reconcile started\nexit status 0`, finished},
	{"stoperr/fatal/main.go", `reconcile started\nexit status 1`, finished},
	{"watchstop/abandoned/main.go", leaks, noLeaks},

	{"envtestleak/exit/main_test.go", orphans, suiteEnds},
	{"envtestleak/plain/never_test.go", orphans, suiteEnds},
	{"envtestmask/retried/suite_test.go", suiteEnds, stopHangs},
	{"managerwait/racing/suite_test.go", `last write: .*(refused|EOF|reset)`, `last write: <nil>`},
}
