// The request has no context, but its client gets a timeout through another package's constructor.
package alerts

import (
	"context"
	"net/http"
	"strings"
	"time"

	ctrl "sigs.k8s.io/controller-runtime"

	"example.com/fixtures/httptimeout/ok_timeout_from_constructor/outbound"
)

type Reconciler struct {
	hook string
	web  *http.Client
}

func NewReconciler(hook string) *Reconciler {
	return &Reconciler{hook: hook, web: outbound.New(20 * time.Second)}
}

func (r *Reconciler) Reconcile(_ context.Context, req ctrl.Request) (ctrl.Result, error) {
	reply, err := r.web.Post(r.hook, "text/plain", strings.NewReader(req.String()))
	if err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, reply.Body.Close()
}
