package model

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

var configRows = []Row{
	row(LoadsConfig, Rest, "InClusterConfig"),
	row(LoadsConfig, clientcmd, "BuildConfigFromFlags"),
	row(AsksGetter, clientcmd, "BuildConfigFromKubeconfigGetter"),
	row(LoadsConfig, Client+"/config", "GetConfig", "GetConfigOrDie", "GetConfigWithContext"),
	row(ParsesConfig, clientcmd, "RESTConfigFromKubeConfig", "NewClientConfigFromBytes", "Load"),
	row(MakesLoader, clientcmd,
		"NewDefaultClientConfig", "NewNonInteractiveClientConfig", "NewInteractiveClientConfig",
		"NewNonInteractiveDeferredLoadingClientConfig", "NewInteractiveDeferredLoadingClientConfig",
	),
	row(AsksLoader, clientcmd+".ClientConfig", "ClientConfig"),
	row(CopiesConfig, Rest, "CopyConfig", "AnonymousClientConfig"),
	row(CopiesConfig, ClientGo+"/dynamic", "ConfigFor"),
	row(CopiesConfig, ClientGo+"/metadata", "ConfigFor"),
	row(ReturnsConfig, Rest, "AddUserAgent"),
	row(ManagersConfig, Manager+".Manager", "GetConfig"),
	row(ManagersConfig, Cluster+".Cluster", "GetConfig"),
}

// OnlyReads reports whether a library call is known to leave alone the fields of the configs and
// options that it is given.
func OnlyReads(s Symbol) bool {
	if strings.HasPrefix(s.Name(), "Bind") || s.Under(Runtime+"/pkg/leaderelection") {
		return false
	}
	return s.Under(ClientGo) || s.Under(Runtime) || s.Under("fmt") || Of(s).Has(Logs)
}
