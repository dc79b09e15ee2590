// Package probe tells whether a manager's context had ended when envtest's Stop was first called.
// The environment and the manager are the real ones. With USE_EXISTING_CLUSTER=true they start no
// server, and their few requests are answered in memory.
package probe

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"runtime/debug"
	"strings"

	"k8s.io/client-go/rest"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/envtest"

	"example.com/fixtures/internal/fixture"
)

var (
	started  = make(chan context.Context)
	contexts []context.Context
)

// Is reports whether this process is to run the named case.
func Is(name string) bool { return os.Getenv("CASE") == name }

// Environment returns an environment that prints a verdict at each Stop, which builds a client to
// uninstall its CRDs.
func Environment() *envtest.Environment {
	return &envtest.Environment{
		CRDInstallOptions: envtest.CRDInstallOptions{CleanUpAfterUse: true},
		Config: &rest.Config{Host: "http://127.0.0.1:1", WrapTransport: func(http.RoundTripper) http.RoundTripper {
			if strings.Contains(string(debug.Stack()), "(*Environment).Stop") {
				printVerdict()
			}
			return cluster{}
		}},
	}
}

func printVerdict() {
	verdict := "ended"
	for _, ctx := range contexts {
		if ctx.Err() == nil {
			verdict = "running"
		}
	}
	fmt.Printf("\nverdict: %d %s\n", len(contexts), verdict)
}

type cluster struct{}

func (cluster) RoundTrip(request *http.Request) (*http.Response, error) {
	response := httptest.NewRecorder()
	response.Header().Set("Content-Type", "application/json")
	_, err := response.WriteString(map[string]string{
		"/api":                       `{"versions": ["v1"]}`,
		"/apis":                      `{}`,
		"/api/v1":                    `{"groupVersion": "v1", "resources": [{"name": "namespaces", "kind": "Namespace"}]}`,
		"/api/v1/namespaces/default": `{"apiVersion": "v1", "kind": "Namespace"}`,
	}[request.URL.Path])
	return response.Result(), err
}

type recorder struct{ ctrl.Manager }

func (r recorder) Start(ctx context.Context) error {
	started <- ctx
	return r.Manager.Start(ctx)
}

// Manager returns a manager whose context is noted by Started.
func Manager(cfg *rest.Config) ctrl.Manager {
	mgr, err := ctrl.NewManager(cfg, fixture.Options())
	if err != nil {
		panic(err)
	}
	return recorder{mgr}
}

// Started waits until a manager's Start has been called.
func Started() { contexts = append(contexts, <-started) }
