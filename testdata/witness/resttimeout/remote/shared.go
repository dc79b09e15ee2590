package remote

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/rest"
)

// Shared builds a client on a config that also serves a watch, which no timeout may cut.
func Shared(ctx context.Context, host string, watchEnded chan<- error) error {
	cfg := &rest.Config{Host: host}
	clients, err := kubernetes.NewForConfig(cfg)
	if err != nil {
		return err
	}
	watcher, err := dynamic.NewForConfig(cfg)
	if err != nil {
		return err
	}
	go func() {
		_, err := watcher.Resource(corev1.SchemeGroupVersion.WithResource("pods")).Watch(ctx, metav1.ListOptions{})
		watchEnded <- err
	}()
	_, err = clients.CoreV1().Namespaces().Get(ctx, "default", metav1.GetOptions{})
	return err
}
