// The mirror operator copies annotated Secrets to an edge cluster, and removes each copy with its
// original. It has four shutdown defects, which `make demo` shows.
package main

import (
	"context"
	"flag"
	"log"

	"k8s.io/klog/v2"
	ctrl "sigs.k8s.io/controller-runtime"

	"example.com/fixtures/demo/internal/controller"
)

func main() {
	edgeSecret := flag.String("edge-secret", "edge-kubeconfig", "the Secret that holds the edge cluster's kubeconfig")
	flag.Parse()
	ctrl.SetLogger(klog.Background())

	mgr, err := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{})
	if err != nil {
		log.Fatalf("creating the manager: %v", err)
	}
	mirror := &controller.MirrorReconciler{Client: mgr.GetClient(), EdgeSecret: *edgeSecret}
	if err := mirror.SetupWithManager(mgr); err != nil {
		log.Fatalf("setting up the mirror controller: %v", err)
	}
	if err := mgr.Start(context.Background()); err != nil {
		log.Fatalf("running the manager: %v", err)
	}
}
