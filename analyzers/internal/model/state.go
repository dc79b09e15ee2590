package model

import (
	"go/types"
	"slices"
	"strings"
)

const (
	semaphore  = "golang.org/x/sync/semaphore.Weighted"
	keyMutex   = "k8s.io/utils/keymutex.KeyMutex"
	prometheus = "github.com/prometheus/client_golang/prometheus"
)

var stateRows = slices.Concat(
	forEach(Acquires, []Symbol{"sync.Mutex", "sync.RWMutex", "sync.Locker"}, "Lock"),
	forEach(Releases, []Symbol{"sync.Mutex", "sync.RWMutex", "sync.Locker"}, "Unlock"),
	forEach(Synchronizes, []Symbol{"time.Timer", "time.Ticker"}, "Stop"),
	forEach(Releases, []Symbol{"time.Timer", "time.Ticker"}, "Stop"),
	forEach(Releases, []Symbol{zap + ".Logger", zap + ".SugaredLogger"}, "Sync"),
	[]Row{
		row(Acquires, "sync.Mutex", "TryLock"),
		row(Acquires, "sync.RWMutex", "RLock", "TryLock", "TryRLock"),
		row(Releases, "sync.RWMutex", "RUnlock"),
		row(Acquires, "sync.WaitGroup", "Add"),
		row(Releases, "sync.WaitGroup", "Done", "Wait"),
		row(Releases, "sync.Cond", "Signal", "Broadcast"),
		row(Acquires, semaphore, "Acquire", "TryAcquire"),
		row(Releases, semaphore, "Release"),
		row(Acquires, keyMutex, "LockKey"),
		row(Releases, keyMutex, "UnlockKey"),
		row(Releases, Workqueue+"/...", "Done"),
		row(Synchronizes, Workqueue+"/...", "Forget"),
		row(Synchronizes, "time", "Sleep"),
		row(Releases, "io/...", "Close"),
		row(Releases, "os.File", "Close", "Sync"),
		row(Releases, "bufio.Writer", "Flush"),
		row(Releases, "encoding/csv.Writer", "Flush"),
		row(Releases, "text/tabwriter.Writer", "Flush"),
		row(Releases, klog, "Flush"),
		row(Releases, prometheus+".Gauge", "Dec", "Sub"),
		row(Releases, prometheus+".Timer", "ObserveDuration"),
		row(Releases, "go.opentelemetry.io/otel/trace.Span", "End"),
		row(Mutates, "sync.Map", "Store", "Delete", "Swap", "LoadOrStore", "LoadAndDelete", "CompareAnd*"),
		row(Mutates, "sync/atomic/...", "Add*", "Store*", "Swap*", "CompareAndSwap*"),
		row(SetsStatus, "k8s.io/apimachinery/pkg/api/meta", "SetStatusCondition", "RemoveStatusCondition"),
		row(SetsStatus, "sigs.k8s.io/cluster-api/util/conditions/...", "Set*", "Mark*", "Delete"),
		row(SetsStatus, "sigs.k8s.io/cluster-api/util/deprecated/v1beta1/conditions/...", "Set*", "Mark*", "Delete"),
		row(SetsStatus, "github.com/fluxcd/pkg/runtime/conditions", "Set*", "Mark*", "Delete"),
	},
)

// Sets of effects that the analyses of errors ask for.
var (
	Reading  = SetOf(Get, List)
	Writing  = SetOf(Create, Update)
	Deleting = SetOf(Delete, DeleteMany, Evict)
	// Changing holds all the ways to change a state that is read again later, in memory or on the server.
	Changing = Writing.With(Deleting).With(SetOf(UpdateStatus, SetsStatus, Mutates, AddsFinalizer, RemovesFinalizer))
	// Described holds the effects whose rows say all that a call changes.
	Described = Changing.With(Reading).With(between(TestsNotFound, FiltersList)).With(SetOf(Logs, Records, CallAgain))
)

// Without returns the set without some effects.
func (set Effects) Without(effects ...Effect) Effects {
	for _, e := range effects {
		set[e/64] &^= 1 << (e % 64)
	}
	return set
}

// InStatus reports whether a path of fields, such as ".Status.Phase", leads into an object's status.
func InStatus(path string) bool { return strings.Contains(path+".", ".Status.") }

// IsTimeChannel reports whether t is the type of a timer's or a ticker's channel.
func IsTimeChannel(t types.Type) bool {
	channel, ok := t.Underlying().(*types.Chan)
	return ok && TypeSymbol(channel.Elem()) == "time.Time"
}
