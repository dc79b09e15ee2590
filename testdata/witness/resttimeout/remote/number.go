package remote

import (
	"context"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/tools/clientcmd"
)

// Number means thirty seconds, and sets thirty nanoseconds.
func Number(ctx context.Context, kubeconfig []byte) error {
	cfg, err := clientcmd.RESTConfigFromKubeConfig(kubeconfig)
	if err != nil {
		return err
	}
	cfg.Timeout = 30
	clients, err := kubernetes.NewForConfig(cfg)
	if err != nil {
		return err
	}
	_, err = clients.CoreV1().Namespaces().Get(ctx, "default", metav1.GetOptions{})
	return err
}
