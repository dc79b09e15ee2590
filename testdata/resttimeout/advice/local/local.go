// Package local makes a client for its importers.
package local

import (
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/rest"
)

func Client() *kubernetes.Clientset {
	cfg, _ := rest.InClusterConfig()
	return kubernetes.NewForConfigOrDie(cfg)
}
