// Package probe builds clients from its callers' configs.
package probe

import (
	"context"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/informers"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/rest"
)

func Count(cfg *rest.Config) int {
	nodes, _ := kubernetes.NewForConfigOrDie(cfg).CoreV1().Nodes().List(context.TODO(), metav1.ListOptions{})
	return len(nodes.Items)
}

func CountAndWatch(cfg *rest.Config) informers.SharedInformerFactory {
	_, _ = kubernetes.NewForConfigOrDie(cfg).CoreV1().Nodes().List(context.TODO(), metav1.ListOptions{})
	return informers.NewSharedInformerFactory(kubernetes.NewForConfigOrDie(cfg), 0)
}
