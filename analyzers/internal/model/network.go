package model

import "go/types"

// The types and variables that decide how long an HTTP request may take.
const (
	HTTPTransport    Symbol = "net/http.Transport"
	HTTPRequest      Symbol = "net/http.Request"
	DefaultClient    Symbol = "net/http.DefaultClient"
	DefaultTransport Symbol = "net/http.DefaultTransport"
)

// RetryWatcher is the watch whose Stop, before client-go v0.31, panics when it is called twice.
const RetryWatcher Symbol = ClientGo + "/tools/watch.RetryWatcher"

const grpc = "google.golang.org/grpc"

var networkRows = []Row{
	row(SendsHTTP, "net/http", "Get", "Head", "Post", "PostForm"),
	row(SendsHTTP, HTTPClient, "Do", "Get", "Head", "Post", "PostForm"),
	row(NewRequest, "net/http", "NewRequest", "NewRequestWithContext"),
	row(NewRequest, HTTPRequest, "WithContext", "Clone"),
	row(DrainsServer, HTTPServer, "Shutdown"),
	row(DrainsServer, grpc+".Server", "GracefulStop"),
	row(ClosesServer, HTTPServer, "Close"),
	row(ServerClosed, "net/http", "ErrServerClosed"),
	row(OpensWatch, ClientGo+"/tools/watch", "NewRetryWatcher", "NewRetryWatcherWithContext"),
}

// remoteCall recognises the methods of generated clients: a Kubernetes client's Watch, and any of a gRPC client.
func remoteCall(s Symbol, sig *types.Signature) Effect {
	params := sig.Params()
	switch {
	case sig.Recv() == nil || sig.Results().Len() != 2 || params.Len() == 0 || TypeSymbol(params.At(0).Type()) != Context:
	case s.Name() == "Watch" && TypeSymbol(sig.Results().At(0).Type()) == "k8s.io/apimachinery/pkg/watch.Interface":
		return OpensWatch
	case sig.Variadic() && TypeSymbol(params.At(params.Len()-1).Type().(*types.Slice).Elem()) == grpc+".CallOption":
		return CallsRPC
	}
	return None
}

// IsCancel reports whether a type is that of a context's cancel.
func IsCancel(t Symbol) bool { return t == "context.CancelFunc" || t == "context.CancelCauseFunc" }
