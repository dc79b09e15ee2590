// The timeout that is meant for requests also ends the watch.
package cut

import (
	"context"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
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
	events, err := clients.CoreV1().Secrets("default").Watch(ctx, metav1.ListOptions{})
	if err != nil {
		return err
	}
	for range events.ResultChan() {
	}
	return ctx.Err()
}
