package model

import (
	"go/types"
	"slices"
	"strings"
)

// Types and fields that decide how long things run.
const (
	Environment        Symbol = Envtest + ".Environment"
	UseExistingCluster Symbol = Environment + ".UseExistingCluster"
	ManagerOptions     Symbol = Manager + ".Options"
	RunnableFunc       Symbol = Manager + ".RunnableFunc"
	BaseContext        Symbol = ManagerOptions + ".BaseContext"
)

const toolsCache = ClientGo + "/tools/cache"

var runnerRows = append([]Row{
	row(NewManager, Manager, "New"),
	row(NewManager, Cluster, "New"),
	row(RunManager, Manager+".Manager", "Start"),
	row(RunManager, Cluster+".Cluster", "Start"),
	row(RunElection, election, "RunOrDie"),
	row(RunElection, election+".LeaderElector", "Run"),
	row(TellsElection, Manager+".Manager", "Elected"),
	row(ForwardsWatch, "k8s.io/apimachinery/pkg/watch", "Filter"),
	row(NewQueue, toolsCache, "NewFIFO", "NewDeltaFIFO", "NewDeltaFIFOWithOptions"),
	row(RunInformer, Cache+".Cache", "Start"),
	row(RunInformer, Cache+".Informers", "Start"),
	row(RunInformer, Cache+"/cacheapi.Informers", "Start"),
	row(RunInformer, Runtime+"/pkg/controller.Controller", "Start"),
	row(RunInformer, Runtime+"/pkg/controller.TypedController", "Start"),
	row(RunInformer, toolsCache+".SharedInformer", "Run", "RunWithContext"),
	row(RunInformer, toolsCache+".SharedIndexInformer", "Run", "RunWithContext"),
	row(RunInformer, toolsCache+".Controller", "Run", "RunWithContext"),
	row(RunInformer, toolsCache+".Reflector", "Run", "RunWithContext"),
	row(RunLoop, Wait,
		"Until", "UntilWithContext", "NonSlidingUntil", "NonSlidingUntilWithContext",
		"JitterUntil", "JitterUntilWithContext", "BackoffUntil", "BackoffUntilWithContext",
	),
	row(Serves, "net/http/...", "ListenAndServe", "ListenAndServeTLS", "Serve", "ServeTLS"),
	row(Serves, "google.golang.org/grpc/...", "Serve"),
	row(TakeWork, Workqueue+".Interface", "Get"),
	row(TakeWork, Workqueue+".TypedInterface", "Get"),
	row(TakeWork, Workqueue+".Type", "Get"),
	row(TakeWork, Workqueue+".Typed", "Get"),
	row(RunForever, Wait, "Forever"),
	row(ShutDownQueue, Workqueue+".Interface", "ShutDown", "ShutDownWithDrain"),
	row(ShutDownQueue, Workqueue+".TypedInterface", "ShutDown", "ShutDownWithDrain"),
	row(ShutDownQueue, Workqueue+".Type", "ShutDown", "ShutDownWithDrain"),
	row(ShutDownQueue, Workqueue+".Typed", "ShutDown", "ShutDownWithDrain"),
	row(AddWatch, Runtime+"/pkg/builder.Builder", "Complete", "Build"),
	row(AddWatch, Runtime+"/pkg/builder.TypedBuilder", "Complete", "Build"),
	row(AddWatch, Runtime+"/pkg/controller", "New", "NewTyped"),
	row(AddWatch, Client+".FieldIndexer", "IndexField"),
	row(StartEnvtest, Environment, "Start"),
	row(StopEnvtest, Environment, "Stop"),
	row(StopServers, Runtime+"/pkg/internal/testing/controlplane.ControlPlane", "Stop"),
	row(StopServers, Runtime+"/pkg/internal/testing/controlplane.APIServer", "Stop"),
	row(StopServers, Runtime+"/pkg/internal/testing/integration.ControlPlane", "Stop"),
}, socketRows...)

// The fields of a leader election.
const (
	ElectionConfig          Symbol = election + ".LeaderElectionConfig"
	ElectionReleaseOnCancel Symbol = ElectionConfig + ".ReleaseOnCancel"

	election = ClientGo + "/tools/leaderelection"
)

// AwaitsLeadership reports whether a field holds a function that runs only once an election has a winner.
func AwaitsLeadership(field Symbol) bool {
	return field == election+".LeaderCallbacks.OnStartedLeading" || field == election+".LeaderCallbacks.OnNewLeader"
}

// EndsLeadership reports whether a field holds a function that runs when an election is lost or its context ends.
func EndsLeadership(field Symbol) bool { return field == election+".LeaderCallbacks.OnStoppedLeading" }

// WatchesForReflector reports whether a ListerWatcher's method of that name opens its watch.
func WatchesForReflector(method string) bool {
	return method == "Watch" || method == "WatchWithContext"
}

// HoldsReflectorsWatch reports whether a field holds the function that opens a reflector's watch.
func HoldsReflectorsWatch(field Symbol) bool {
	return field.Owner() == toolsCache+".ListWatch" && strings.HasPrefix(field.Name(), "WatchFunc")
}

// informerFactory recognises the Start of client-go's factories and of those generated like them.
func informerFactory(s Symbol, sig *types.Signature) Effect {
	if strings.HasSuffix(string(s.Owner()), "InformerFactory") && sig.Params().Len() == 1 &&
		(s.Name() == "Start" || s.Name() == "StartWithContext") {
		return StartInformers
	}
	return None
}

// MayBlock reports whether a call's name suggests that it runs or waits for long.
func MayBlock(s Symbol) bool {
	return Of(s).Has(Serves) || slices.ContainsFunc([]string{"Run", "Start", "Wait", "Until", "Forever"}, func(verb string) bool {
		return strings.HasPrefix(s.Name(), verb)
	})
}

// OfImports returns the effects that a package has by what it imports.
func OfImports(paths []string) Effects {
	if slices.ContainsFunc(paths, func(path string) bool { return Symbol(path+".").Under(ClientGo) || Symbol(path+".").Under(Runtime) }) {
		return SetOf(ImportsKubernetes)
	}
	return Effects{}
}
