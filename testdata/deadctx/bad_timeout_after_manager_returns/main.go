// After Start has returned, the timeout for the last delete derives from the ended signal context.
package main

import (
	"context"
	"log"
	"os"
	"time"

	coordinationv1 "k8s.io/api/coordination/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

func main() {
	if err := run(ctrl.SetupSignalHandler()); err != nil {
		log.Fatal(err)
	}
}

func run(ctx context.Context) error {
	mgr, err := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{})
	if err != nil {
		return err
	}
	if err := mgr.Start(ctx); err != nil {
		return err
	}

	leaving, cancel := context.WithTimeout(ctx, 5*time.Second) // want "already ended"
	defer cancel()
	return leaveShard(leaving, mgr.GetClient())
}

func leaveShard(ctx context.Context, c client.Client) error {
	member := &coordinationv1.Lease{ObjectMeta: metav1.ObjectMeta{Namespace: "shards", Name: os.Getenv("POD_NAME")}}
	return client.IgnoreNotFound(c.Delete(ctx, member))
}
