// The process ends when the manager does.
package main

import (
	"flag"
	"log"
	"os"

	ctrl "sigs.k8s.io/controller-runtime"
)

func main() {
	var elect bool
	flag.BoolVar(&elect, "leader-elect", false, "run one replica at a time")
	flag.Parse()
	mgr, err := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{
		LeaderElection:   elect, // want `keeps its lease`
		LeaderElectionID: "mirror.example.com",
		// Probes are served elsewhere.
		HealthProbeBindAddress: "0",
	})
	if err != nil {
		log.Fatal(err)
	}
	if err := mgr.Start(ctrl.SetupSignalHandler()); err != nil {
		ctrl.Log.Error(err, "the manager failed")
		os.Exit(1)
	}
}
