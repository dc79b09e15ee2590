// A reconcile asks a server that never answers.
package main

import (
	"context"
	"net/http"

	ctrl "sigs.k8s.io/controller-runtime"

	"example.com/fixtures/witness/internal/stalled"
)

type Reconciler struct{ Address string }

func (r Reconciler) Reconcile(_ context.Context, _ ctrl.Request) (ctrl.Result, error) {
	reply, err := http.Get(r.Address)
	if err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, reply.Body.Close()
}

func main() { stalled.Manage(Reconciler{stalled.Server()}) }
