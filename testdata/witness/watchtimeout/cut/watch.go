// The timeout that is meant for requests also ends the watch.
package cut

import (
	"context"
	"fmt"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/watch"
	"k8s.io/client-go/kubernetes"
	ctrl "sigs.k8s.io/controller-runtime"
)

// Follow returns when the watch ends.
func Follow(ctx context.Context) error {
	cfg := ctrl.GetConfigOrDie()
	cfg.Timeout = 3 * time.Second
	clients, err := kubernetes.NewForConfig(cfg)
	if err != nil {
		return err
	}
	events, err := clients.CoreV1().Namespaces().Watch(ctx, metav1.ListOptions{ResourceVersion: "0"})
	if err != nil {
		return err
	}
	for event := range events.ResultChan() {
		if event.Type == watch.Added {
			fmt.Println("watch is open")
		}
	}
	return ctx.Err()
}
