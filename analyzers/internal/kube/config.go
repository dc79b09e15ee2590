package kube

import "strings"

// Types that decide a client's timeout.
const (
	RestConfig      Symbol = Rest + ".Config"
	ConfigTimeout   Symbol = RestConfig + ".Timeout"
	ConfigOverrides Symbol = clientcmd + ".ConfigOverrides"
	Kubeconfig      Symbol = clientcmd + "/api.Config"
	Duration        Symbol = "time.Duration"
)

const clientcmd = ClientGo + "/tools/clientcmd"

// A ConfigCall is what a library call does in the making of a rest.Config.
type ConfigCall uint8

// The config calls.
const (
	NoConfigCall   ConfigCall = iota
	LoadsConfig               // gives a config with no Timeout, from the process's surroundings
	ParsesConfig              // gives a config with no Timeout, a loader or a kubeconfig, from bytes
	MakesLoader               // gives a loader, which applies the overrides among its arguments
	AsksLoader                // gives its receiver's config
	AsksGetter                // gives a config with no Timeout, from the kubeconfig that its function returns
	CopiesConfig              // gives a copy of its argument, Timeout included
	ReturnsConfig             // gives its argument
	ManagersConfig            // gives the config that its receiver was built from
)

var configCalls = index([]entry[ConfigCall]{
	{LoadsConfig, Rest, []string{"InClusterConfig"}},
	{LoadsConfig, clientcmd, []string{"BuildConfigFromFlags"}},
	{AsksGetter, clientcmd, []string{"BuildConfigFromKubeconfigGetter"}},
	{LoadsConfig, Client + "/config", []string{"GetConfig", "GetConfigOrDie", "GetConfigWithContext"}},
	{ParsesConfig, clientcmd, []string{"RESTConfigFromKubeConfig", "NewClientConfigFromBytes", "Load"}},
	{MakesLoader, clientcmd, []string{
		"NewDefaultClientConfig", "NewNonInteractiveClientConfig", "NewInteractiveClientConfig",
		"NewNonInteractiveDeferredLoadingClientConfig", "NewInteractiveDeferredLoadingClientConfig",
	}},
	{AsksLoader, clientcmd + ".ClientConfig", []string{"ClientConfig"}},
	{AsksLoader, clientcmd + ".OverridingClientConfig", []string{"ClientConfig"}},
	{CopiesConfig, Rest, []string{"CopyConfig", "AnonymousClientConfig"}},
	{CopiesConfig, ClientGo + "/dynamic", []string{"ConfigFor"}},
	{CopiesConfig, ClientGo + "/metadata", []string{"ConfigFor"}},
	{ReturnsConfig, Rest, []string{"AddUserAgent"}},
	{ManagersConfig, Manager + ".Manager", []string{"GetConfig"}},
	{ManagersConfig, Cluster + ".Cluster", []string{"GetConfig"}},
})

// ConfigCallOf tells what a library call does in the making of a config.
func ConfigCallOf(s Symbol) ConfigCall { return configCalls[s] }

// OnlyReads reports whether a library call is known to leave alone the fields of the configs and
// options that it is given.
func OnlyReads(s Symbol) bool {
	if strings.HasPrefix(s.Name(), "Bind") || s.Under(Runtime+"/pkg/leaderelection") {
		return false
	}
	return s.Under(ClientGo) || s.Under(Runtime) || s.Under("fmt") || IsLogger(s)
}

// IsLogger reports whether a library call only prints its arguments.
func IsLogger(s Symbol) bool {
	return s.Under("log") || s.Under("k8s.io/klog") || s.Under("github.com/go-logr/logr") ||
		s.Under("go.uber.org/zap") || s.Under("github.com/sirupsen/logrus")
}
