package main

import (
	"context"
	"fmt"
	"time"

	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"example.com/fixtures/internal/fixture"
	"example.com/fixtures/witness/internal/goroutines"
)

// cancelled lets start's goroutines settle, cancels their context, and counts those that stay.
func cancelled(start func(context.Context)) func(context.Context) {
	return func(ctx context.Context) {
		ctx, cancel := context.WithCancel(ctx)
		go start(ctx)
		for goroutines.Count() == 0 {
			time.Sleep(10 * time.Millisecond)
		}
		time.Sleep(time.Second)
		cancel()
		goroutines.Report()
	}
}

// waiting cancels a manager whose reconciler waits for something that never comes.
func waiting(build func(ready func() bool) reconcile.Reconciler) func(context.Context) {
	return func(ctx context.Context) {
		ctx, cancel := context.WithCancel(ctx)
		defer cancel()
		options := fixture.Options()
		options.GracefulShutdownTimeout = new(5 * time.Second)
		mgr := must(ctrl.NewManager(ctrl.GetConfigOrDie(), options))
		check(ctrl.NewControllerManagedBy(mgr).For(&corev1.Namespace{}).Complete(build(func() bool {
			cancel()
			return false
		})))
		fmt.Println("manager ended:", mgr.Start(ctx))
	}
}
