package remote

import (
	"context"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/tools/clientcmd"
)

// Late sets the timeout when the client is already built.
func Late(ctx context.Context, kubeconfig []byte) error {
	cfg, err := clientcmd.RESTConfigFromKubeConfig(kubeconfig)
	if err != nil {
		return err
	}
	clients, err := kubernetes.NewForConfig(cfg)
	if err != nil {
		return err
	}
	cfg.Timeout = 2 * time.Second
	_, err = clients.CoreV1().Namespaces().Get(ctx, "default", metav1.GetOptions{})
	return err
}
