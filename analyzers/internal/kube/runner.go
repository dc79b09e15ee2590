package kube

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

var runnerRows = []row{
	{NewManager, Manager, []string{"New"}},
	{NewManager, Cluster, []string{"New"}},
	{RunManager, Manager + ".Manager", []string{"Start"}},
	{RunManager, Cluster + ".Cluster", []string{"Start"}},
	{RunInformer, Cache + ".Cache", []string{"Start"}},
	{RunInformer, Cache + ".Informers", []string{"Start"}},
	{RunInformer, Cache + "/cacheapi.Informers", []string{"Start"}},
	{RunInformer, Runtime + "/pkg/controller.Controller", []string{"Start"}},
	{RunInformer, Runtime + "/pkg/controller.TypedController", []string{"Start"}},
	{RunInformer, toolsCache + ".SharedInformer", []string{"Run", "RunWithContext"}},
	{RunInformer, toolsCache + ".SharedIndexInformer", []string{"Run", "RunWithContext"}},
	{RunInformer, toolsCache + ".Controller", []string{"Run", "RunWithContext"}},
	{RunInformer, toolsCache + ".Reflector", []string{"Run", "RunWithContext"}},
	{RunLoop, Wait, []string{
		"Until", "UntilWithContext", "NonSlidingUntil", "NonSlidingUntilWithContext",
		"JitterUntil", "JitterUntilWithContext", "BackoffUntil", "BackoffUntilWithContext",
	}},
	{RunForever, Wait, []string{"Forever"}},
	{ShutDownQueue, Workqueue + ".Interface", []string{"ShutDown", "ShutDownWithDrain"}},
	{ShutDownQueue, Workqueue + ".TypedInterface", []string{"ShutDown", "ShutDownWithDrain"}},
	{ShutDownQueue, Workqueue + ".Type", []string{"ShutDown", "ShutDownWithDrain"}},
	{ShutDownQueue, Workqueue + ".Typed", []string{"ShutDown", "ShutDownWithDrain"}},
	{AddWatch, Runtime + "/pkg/builder.Builder", []string{"Complete", "Build"}},
	{AddWatch, Runtime + "/pkg/builder.TypedBuilder", []string{"Complete", "Build"}},
	{AddWatch, Runtime + "/pkg/controller", []string{"New", "NewTyped"}},
	{AddWatch, Client + ".FieldIndexer", []string{"IndexField"}},
	{StartEnvtest, Environment, []string{"Start"}},
	{StopEnvtest, Environment, []string{"Stop"}},
	{StopServers, Runtime + "/pkg/internal/testing/controlplane.ControlPlane", []string{"Stop"}},
	{StopServers, Runtime + "/pkg/internal/testing/controlplane.APIServer", []string{"Stop"}},
	{StopServers, Runtime + "/pkg/internal/testing/integration.ControlPlane", []string{"Stop"}},
}

// informerFactory recognises the Start of client-go's factories and of those generated like them.
func informerFactory(s Symbol, sig *types.Signature) Role {
	if strings.HasSuffix(string(s.Owner()), "InformerFactory") && sig.Params().Len() == 1 &&
		(s.Name() == "Start" || s.Name() == "StartWithContext") {
		return StartInformers
	}
	return NoRole
}

// Serves reports whether a library call accepts connections until its server is shut down.
func Serves(s Symbol) bool {
	return (s.Under("net/http") || s.Under("google.golang.org/grpc")) &&
		slices.Contains([]string{"ListenAndServe", "ListenAndServeTLS", "Serve", "ServeTLS"}, s.Name())
}

// MayBlock reports whether a call's name suggests that it runs or waits for long.
func MayBlock(s Symbol) bool {
	return Serves(s) || slices.ContainsFunc([]string{"Run", "Start", "Wait", "Until", "Forever"}, func(verb string) bool {
		return strings.HasPrefix(s.Name(), verb)
	})
}
