// Package stalled gives a witness program a reconcile whose request is never answered.
package stalled

import (
	"fmt"
	"io"
	"log"
	"net"
	"time"

	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"example.com/fixtures/witness/internal/busy"
)

// Server returns the address of a server on loopback that accepts a connection and says nothing.
func Server() string {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		log.Fatal(err)
	}
	go func() {
		if connection, err := listener.Accept(); err == nil {
			fmt.Println("reconcile started")
			_, _ = io.Copy(io.Discard, connection)
		}
	}()
	return "http://" + listener.Addr().String()
}

// Manage runs a reconciler until SIGTERM, and tells how its manager ended.
func Manage(reconciler reconcile.Reconciler) {
	mgr, err := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{Metrics: busy.NoMetrics, GracefulShutdownTimeout: new(3 * time.Second)})
	if err == nil {
		err = ctrl.NewControllerManagedBy(mgr).For(&corev1.Namespace{}).Complete(reconciler)
	}
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("manager ended:", mgr.Start(ctrl.SetupSignalHandler()))
}
