// Package nofix holds findings that no fix can be promised for.
package nofix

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

// An importer may watch through it.
func Exported(host string) (kubernetes.Interface, error) {
	return kubernetes.NewForConfig(&rest.Config{Host: host}) // want `has no Timeout in its config`
}

func Kept(ctx context.Context, host string, all map[string]kubernetes.Interface) error {
	clients := kubernetes.NewForConfigOrDie(&rest.Config{Host: host}) // want `has no Timeout in its config`
	all[host] = clients
	ctx, cancel := context.WithTimeout(ctx, time.Second)
	defer cancel()
	return clients.CoreV1().Pods("").Delete(ctx, "probe", metav1.DeleteOptions{})
}

// A Timeout set here would replace that of the second caller.
func connect(cfg *rest.Config) (client.Client, error) {
	return client.New(cfg, client.Options{}) // want `has no Timeout in its config`
}

func Patient(host string) (client.Client, error) { return connect(&rest.Config{Host: host}) }

func Hasty(host string) (client.Client, error) {
	return connect(&rest.Config{Host: host, Timeout: time.Second})
}

func MadeInTheSameStatement(raw []byte) (client.Client, error) {
	if cfg, err := clientcmd.RESTConfigFromKubeConfig(raw); err != nil {
		return nil, err
	} else if remote, err := client.New(cfg, client.Options{}); err != nil { // want `has no Timeout in its config`
		return nil, err
	} else {
		return remote, nil
	}
}

func LateOnAManager() (ctrl.Manager, error) {
	cfg := ctrl.GetConfigOrDie()
	mgr, err := ctrl.NewManager(cfg, ctrl.Options{})
	cfg.Timeout = time.Minute // want `set after the client was built`
	return mgr, err
}

func BareOnAManager() (ctrl.Manager, error) {
	cfg := ctrl.GetConfigOrDie()
	cfg.Timeout = 30 // want `is 30 nanoseconds`
	return ctrl.NewManager(cfg, ctrl.Options{})
}

func MaybeMilliseconds(host string) (client.Client, error) {
	return client.New(&rest.Config{Host: host, Timeout: 5000}, client.Options{}) // want `is 5000 nanoseconds`
}

func LateValue(cfg *rest.Config, text string) (client.Client, error) {
	remote, err := client.New(cfg, client.Options{})
	limit, _ := time.ParseDuration(text)
	cfg.Timeout = limit // want `set after the client was built`
	return remote, err
}
