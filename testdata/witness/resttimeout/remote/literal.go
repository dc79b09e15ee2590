package remote

import (
	"context"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/rest"
)

// Literal builds a client on a literal config.
func Literal(ctx context.Context, host string) error {
	clients, err := kubernetes.NewForConfig(&rest.Config{Host: host})
	if err != nil {
		return err
	}
	_, err = clients.CoreV1().Namespaces().Get(ctx, "default", metav1.GetOptions{})
	return err
}
