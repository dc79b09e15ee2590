package model

import (
	"go/types"
	"slices"
	"strings"
)

// Types and calls that tell one use of a client from another.
const (
	HTTPClient       Symbol = "net/http.Client"
	HTTPClientFor    Symbol = Rest + ".HTTPClientFor"
	NewRuntimeClient Symbol = Client + ".New"
	Request          Symbol = Rest + ".Request"
	ListOptions      Symbol = "k8s.io/apimachinery/pkg/apis/meta/v1.ListOptions"
	PodLogOptions    Symbol = "k8s.io/api/core/v1.PodLogOptions"
)

var clientRows = []Row{
	row(NewClient, Client, "New", "NewWithWatch"),
	row(NewClient, Client+"/apiutil", "RESTClientForGVK"),
	row(NewClient, Rest, "HTTPClientFor", "RESTClientFor", "UnversionedRESTClientFor"),
	row(NewClient, Rest, "RESTClientForConfigAndClient", "UnversionedRESTClientForConfigAndClient"),
	row(NewClient, ClientGo+"/discovery", "NewDiscoveryClientForConfig", "NewDiscoveryClientForConfigOrDie"),
	row(NewCache, Cache, "New"),
}

// clientset recognises the constructors of client-go's clients and of those generated like them.
func clientset(s Symbol, sig *types.Signature) Effect {
	if slices.Contains([]string{"NewForConfig", "NewForConfigOrDie", "NewForConfigAndClient"}, s.Name()) &&
		sig.Recv() == nil && sig.Params().Len() > 0 && TypeSymbol(sig.Params().At(0).Type()) == RestConfig {
		return NewClient
	}
	return None
}

// HasOwnTimeout reports whether a constructor gives its client a timeout where the config has none.
func HasOwnTimeout(constructor Symbol) bool { return constructor.Owner() == ClientGo+"/discovery" }

// A ClientCall is what a library call does with a client, or with what was derived from one.
type ClientCall uint8

// The client calls.
const (
	OtherClientCall ClientCall = iota // a request if it takes a context; otherwise its result stands for the client
	Watches                           // opens a watch, now or in an informer
	OpensLog                          // its options tell whether it follows the log
	Streams                           // reads a response piece by piece
	Requests                          // is a request even if it takes no context, as before client-go v0.18
	SparesRequest                     // gives a request a timeout of its own, or takes only its URL
	BorrowsClient                     // makes requests of its own, and no watch or stream
	KeepsClient                       // may do anything
)

var (
	requestNames = []string{
		"Get", "List", "Create", "Update", "UpdateStatus", "Patch", "Delete", "DeleteCollection", "Evict", "Do", "DoRaw", "OpenAPISchema",
	}
	listWatches = []string{"NewListWatchFromClient", "NewFilteredListWatchFromClient", "NewRetryWatcher", "NewRetryWatcherWithContext"}
	borrowers   = []string{ClientGo + "/tools/leaderelection/resourcelock", ClientGo + "/restmapper", ClientGo + "/discovery", "k8s.io/kubectl/pkg/drain"}
)

// ClientMethod tells what a method of a client does. Generated clients share client-go's names.
func ClientMethod(s Symbol) ClientCall {
	switch name := s.Name(); {
	case name == "Watch", name == "WatchWithSpecificDecoders":
		return Watches
	case name == "GetLogs":
		return OpensLog
	case name == "Stream":
		return Streams
	case s == Request+".Timeout", s == Request+".URL":
		return SparesRequest
	case slices.Contains(requestNames, name), strings.HasPrefix(name, "Server"):
		return Requests
	}
	return OtherClientCall
}

// ClientArgument tells what a library does with a client among a call's arguments, or in a field.
func ClientArgument(s Symbol) ClientCall {
	switch name := s.Name(); {
	case strings.HasPrefix(name, "New") && strings.Contains(name, "Informer"), slices.Contains(listWatches, name):
		return Watches
	case s.Owner() == Client, s.Owner() == Runtime+"/pkg/controller/controllerutil", strings.HasSuffix(name, "ForConfigAndClient"), Of(s).Has(Logs),
		name == "New" && s.Under(ClientGo+"/kubernetes"):
		return OtherClientCall
	case slices.ContainsFunc(borrowers, s.Under), s == ClientGo+"/kubernetes/typed/core/v1.EventSinkImpl.Interface", s == ClientGo+"/tools/events.EventSinkImpl.Interface":
		return BorrowsClient
	}
	return KeepsClient
}
