// Package busy gives a witness program a manager with a reconcile in flight.
package busy

import (
	"context"
	"fmt"
	"log"
	"time"

	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	metrics "sigs.k8s.io/controller-runtime/pkg/metrics/server"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
)

// NoMetrics keeps a manager from opening a port.
var NoMetrics = metrics.Options{BindAddress: "0"}

// Manager builds a manager with Register's controller.
func Manager() ctrl.Manager {
	mgr, err := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{Metrics: NoMetrics})
	if err != nil {
		log.Fatal(err)
	}
	Register(mgr)
	return mgr
}

// Register adds a controller that tells when its one slow reconcile starts and ends.
func Register(mgr ctrl.Manager) {
	slow := reconcile.Func(func(_ context.Context, req ctrl.Request) (ctrl.Result, error) {
		if req.Name == "default" {
			fmt.Println("reconcile started")
			time.Sleep(3 * time.Second)
			fmt.Println("reconcile finished")
		}
		return ctrl.Result{}, nil
	})
	if err := ctrl.NewControllerManagedBy(mgr).For(&corev1.Namespace{}).Complete(slow); err != nil {
		log.Fatal(err)
	}
}
