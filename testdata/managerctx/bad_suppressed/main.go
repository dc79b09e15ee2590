// Directives silence a finding from its line or from alone on the line above, and no other.
package main

import (
	"context"
	"log"

	ctrl "sigs.k8s.io/controller-runtime"

	"example.com/fixtures/internal/fixture"
)

func main() {
	mgr := fixture.Manager(ctrl.GetConfigOrDie())
	go mgr.Start(context.TODO()) //shutdownlint:ignore managerctx the job ends with the process
	go mgr.Start(context.TODO()) // want "SIGTERM"
	//shutdownlint:ignore neverstop,managerctx the job ends with the process
	go mgr.Start(context.TODO())
	go mgr.Start(context.TODO()) //nolint:errcheck,shutdownlint // as above
	//shutdownlint:ignore managerctx
	go mgr.Start(context.TODO()) // want "SIGTERM"
	//shutdownlint:ignore managerctx it was needed once // want "silences no managerctx finding"
	log.Print(mgr.Start(ctrl.SetupSignalHandler()))
}
