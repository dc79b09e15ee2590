// The leader keeps its lease when it exits, so its successor waits until the lease expires.
package main

import (
	"fmt"
	"log"
	"os"
	"time"

	ctrl "sigs.k8s.io/controller-runtime"

	"example.com/fixtures/witness/internal/busy"
)

func main() {
	mgr, err := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{
		Metrics:                 busy.NoMetrics,
		LeaderElection:          true,
		LeaderElectionID:        os.Getenv("WITNESS_ID"),
		LeaderElectionNamespace: "default",
	})
	if err != nil {
		log.Fatal(err)
	}
	busy.Register(mgr)
	go func() {
		select {
		case <-mgr.Elected():
			fmt.Println("elected at once")
		case <-time.After(10 * time.Second):
			fmt.Println("waited for the lease to expire")
		}
	}()
	if err := mgr.Start(ctrl.SetupSignalHandler()); err != nil {
		log.Fatal(err)
	}
}
