// Package nodes is given its clients, which need not come from kube.NewClients.
package nodes

import (
	"context"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"example.com/fixtures/resttimeout/packages/kube"
)

func Remove(clients *kube.Clients, name string) error {
	return clients.Core.CoreV1().Nodes().Delete(context.TODO(), name, metav1.DeleteOptions{})
}
