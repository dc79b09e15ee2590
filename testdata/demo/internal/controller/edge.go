package controller

import (
	"context"
	"fmt"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/client-go/tools/clientcmd"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// edgeClient connects to the edge cluster of a namespace.
func (r *MirrorReconciler) edgeClient(ctx context.Context, namespace string) (client.Client, error) {
	var access corev1.Secret
	if err := r.Get(ctx, client.ObjectKey{Namespace: "edge-access", Name: namespace + "-" + r.EdgeSecret}, &access); err != nil {
		return nil, fmt.Errorf("reading the edge cluster's kubeconfig: %w", err)
	}
	cfg, err := clientcmd.RESTConfigFromKubeConfig(access.Data["kubeconfig"])
	if err != nil {
		return nil, fmt.Errorf("parsing the edge cluster's kubeconfig: %w", err)
	}
	return client.New(cfg, client.Options{Scheme: r.Scheme()})
}
