// A finding names its origin two imports away, and a directive there silences it.
package main

import (
	"context"

	ctrl "sigs.k8s.io/controller-runtime"

	"example.com/fixtures/managerctx/bad_origin/between"
)

func main() {
	mgr, _ := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{})
	go between.Excused(context.TODO(), mgr)
	go between.Nolint(context.TODO(), mgr)
	go between.Plain(context.TODO(), mgr) // want `nothing cancels.* \(origin: run.Plain, run.go:9\)$`
	select {}
}
