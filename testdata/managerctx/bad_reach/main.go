// How far each kind of directive reaches.
package main

import (
	"context"

	ctrl "sigs.k8s.io/controller-runtime"
)

func main() {
	mgr, _ := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{})
	for _, start := range []func(ctrl.Manager){whole, behind, twoLines, nolint, bareNolint, nolintOnBlock, wholeFile, none} {
		start(mgr)
	}
	select {}
}

// whole is covered from top to bottom.
//
//shutdownlint:ignore managerctx the job ends with the process
func whole(mgr ctrl.Manager) {
	go mgr.Start(context.TODO())
	go func() { _ = mgr.Start(context.TODO()) }()
}

func behind(mgr ctrl.Manager) {
	go mgr.Start(context.TODO()) // want "nothing cancels"
}

func twoLines(mgr ctrl.Manager) {
	//shutdownlint:ignore managerctx the job ends with the process,
	// and nothing is left to wind down
	go mgr.Start(context.TODO())
	go mgr.Start(context.TODO()) // want "nothing cancels"
	// shutdownlint:ignore managerctx the space makes it void
	go mgr.Start(context.TODO()) // want "nothing cancels"
}

//nolint:shutdownlint // the job ends with the process
func nolint(mgr ctrl.Manager) {
	go mgr.Start(context.TODO())
}

// nolint
func bareNolint(mgr ctrl.Manager) {
	go mgr.Start(context.TODO())
}

func nolintOnBlock(mgr ctrl.Manager) { //nolint:shutdownlint // this line alone
	//nolint:shutdownlint // all of the statement
	go func() {
		_ = mgr.Start(context.TODO())
	}()
	go mgr.Start(context.TODO()) // want "nothing cancels"
}

//shutdownlint:ignore managerctx it was needed once // want "silences no managerctx finding"
func none(ctrl.Manager) {}
