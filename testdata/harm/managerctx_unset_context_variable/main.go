// The signal context is made only under a flag, and the variable is nil without it.
package main

import (
	"context"
	"flag"
	"log"

	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
)

var preflight = flag.Bool("preflight", false, "check the cluster before starting")

func main() {
	flag.Parse()
	mgr, err := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{})
	if err == nil {
		err = run(mgr)
	}
	if err != nil {
		log.Fatal(err)
	}
}

func run(mgr ctrl.Manager) error {
	var ctx context.Context
	if *preflight {
		ctx = ctrl.SetupSignalHandler()
		if err := mgr.GetAPIReader().List(ctx, &corev1.NodeList{}); err != nil {
			return err
		}
	}
	return mgr.Start(context.TODO()) // want "nothing cancels" nofix:"may not be assigned"
}
