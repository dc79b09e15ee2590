// Package kube builds clients for its importers.
package kube

import (
	"context"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

func Parse(raw []byte) (*rest.Config, error) { return clientcmd.RESTConfigFromKubeConfig(raw) }

func Limit(cfg *rest.Config, d time.Duration) { cfg.Timeout = d }

func Connect(cfg *rest.Config) (client.Client, error) { return client.New(cfg, client.Options{}) }

func Remote(host string) kubernetes.Interface {
	return kubernetes.NewForConfigOrDie(&rest.Config{Host: host}) // want `has no Timeout in its config`
}

func Local() kubernetes.Interface { return kubernetes.NewForConfigOrDie(ctrl.GetConfigOrDie()) }

func Sweep(ctx context.Context) error {
	return kubernetes.NewForConfigOrDie(ctrl.GetConfigOrDie()).CoreV1().Pods("").Delete(ctx, "stale", metav1.DeleteOptions{})
}

type Options struct{ Config *rest.Config }

func Open(options Options) (client.Client, error) {
	return client.New(options.Config, client.Options{})
}

type Clients struct{ Core kubernetes.Interface }

func NewClients() *Clients { return &Clients{kubernetes.NewForConfigOrDie(ctrl.GetConfigOrDie())} }
