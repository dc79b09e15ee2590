// Package kube makes configs, clients and managers for its importers.
package kube

import (
	"time"

	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/rest"
	ctrl "sigs.k8s.io/controller-runtime"
)

func Config() *rest.Config { return &rest.Config{Host: "edge", Timeout: time.Minute} }

func Limit(cfg *rest.Config) { cfg.Timeout = time.Minute }

func Connect() kubernetes.Interface {
	return kubernetes.NewForConfigOrDie(&rest.Config{Host: "edge", Timeout: time.Minute})
}

func Manager(cfg *rest.Config) (ctrl.Manager, error) { return ctrl.NewManager(cfg, ctrl.Options{}) }

func TimedManager(cfg *rest.Config) (ctrl.Manager, error) {
	cfg.Timeout = time.Minute // want `cuts every watch`
	return ctrl.NewManager(cfg, ctrl.Options{})
}
