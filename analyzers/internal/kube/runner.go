package kube

import (
	"go/types"
	"strings"
)

// Types and fields that decide how long things run.
const (
	Environment        Symbol = Envtest + ".Environment"
	UseExistingCluster Symbol = Environment + ".UseExistingCluster"
	ManagerOptions     Symbol = Manager + ".Options"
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
