package remote

import (
	"context"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/tools/clientcmd"
)

// Loaded makes a request on TODO with a config from a standard loader.
func Loaded(host string) error {
	cfg, err := clientcmd.BuildConfigFromFlags(host, "")
	if err != nil {
		return err
	}
	clients, err := kubernetes.NewForConfig(cfg)
	if err != nil {
		return err
	}
	_, err = clients.CoreV1().Namespaces().Get(context.TODO(), "default", metav1.GetOptions{})
	return err
}
