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

var runnerRows = []Row{
	row(NewManager, Manager, "New"),
	row(NewManager, Cluster, "New"),
	row(RunManager, Manager+".Manager", "Start"),
	row(RunManager, Cluster+".Cluster", "Start"),
	row(RunElection, ClientGo+"/tools/leaderelection", "RunOrDie"),
	row(RunElection, ClientGo+"/tools/leaderelection.LeaderElector", "Run"),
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
