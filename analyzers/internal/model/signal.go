package model

import (
	"go/types"
	"strings"
)

// Signals, and their numbers on every system.
const (
	OSSignal  Symbol = "os.Signal"
	Interrupt Symbol = "os.Interrupt"
	Kill      Symbol = "os.Kill"

	SIGINT  = 2
	SIGKILL = 9
	SIGTERM = 15
)

var signalRows = []Row{
	row(NotifySignals, "os/signal", "Notify"),
	row(SignalContext, Signals, "SetupSignalHandler"),
	row(SignalContext, Runtime+"/pkg/runtime/signals", "SetupSignalHandler"),
	row(SignalContext, "k8s.io/apiserver/pkg/server", "SetupSignalContext", "SetupSignalHandler"),
	row(SignalContext, "knative.dev/pkg/signals", "NewContext", "SetupSignalHandler"),
	row(TrapSignals, "knative.dev/pkg/injection/sharedmain", "Main"),
	row(SendSignal, "k8s.io/apiserver/pkg/server", "RequestShutdown"),
	row(TrapSignals, "github.com/oklog/run", "SignalHandler"),
}

// signalHandler recognises the copies of SetupSignalHandler that many libraries have.
func signalHandler(s Symbol, _ *types.Signature) Effect {
	if strings.HasPrefix(s.Name(), "SetupSignal") {
		return TrapSignals
	}
	return None
}

// HTTPServer is the server that only its own methods shut down.
const HTTPServer Symbol = "net/http.Server"

// IsCommandBody reports whether a field holds a function whose return ends a command-line program.
func IsCommandBody(field Symbol) bool {
	return field.Owner() == "github.com/spf13/cobra.Command" && (field.Name() == "Run" || field.Name() == "RunE") ||
		field.Under("github.com/urfave/cli") && field.Name() == "Action"
}

// OnlyWindsDown reports whether a library call is known to do no more than log, flush or close.
func OnlyWindsDown(s Symbol) bool {
	switch s.Name() {
	case "Close", "Flush", "Sync", "Stop", "Shutdown", "Err", "Done":
		return true
	}
	return Of(s).Has(Logs) || s.Under("fmt") || s.Under("errors") || s.Under("github.com/pkg/errors") || s.Under("context") || s.Under(Runtime+"/pkg/log")
}
