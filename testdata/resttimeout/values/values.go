// Package values holds timeouts that come too late or have no unit.
package values

import (
	"context"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

func Late(ctx context.Context, host string) error {
	cfg := &rest.Config{Host: host}
	// Connect once.
	clients, err := kubernetes.NewForConfig(cfg)
	if err != nil {
		return err
	}
	// The edge is slow.
	cfg.Timeout = time.Minute // want `set after the client was built`
	return clients.CoreV1().Pods("").Delete(ctx, "probe", metav1.DeleteOptions{})
}

func LateOnAnyConfig(cfg *rest.Config, limit time.Duration) (client.Client, error) {
	remote, err := client.New(cfg, client.Options{})
	cfg.Timeout = limit // want `set after the client was built`
	return remote, err
}

func LateAndBare(hosts []string) (all []client.Client) {
	for _, host := range hosts {
		cfg := &rest.Config{Host: host}
		remote, _ := client.New(cfg, client.Options{})
		cfg.Timeout = 20 // want `set after the client was built`
		all = append(all, remote)
	}
	return all
}

func ForTheNextClient(cfg *rest.Config) (client.WithWatch, client.Client) {
	watcher, _ := client.NewWithWatch(cfg, client.Options{})
	cfg.Timeout = time.Minute
	direct, _ := client.New(cfg, client.Options{})
	return watcher, direct
}

const seconds = 45

func Bare(cfg *rest.Config) (client.Client, error) {
	cfg.Timeout = seconds // want `is 45 nanoseconds`
	return client.New(cfg, client.Options{})
}

func Converted(host string) (client.Client, error) {
	cfg := rest.Config{Host: host, Timeout: time.Duration(10)} // want `is 10 nanoseconds`
	return client.New(&cfg, client.Options{})
}

func ForImporters(host string) (kubernetes.Interface, error) {
	return kubernetes.NewForConfig(&rest.Config{Host: host, Timeout: 25}) // want `is 25 nanoseconds`
}

func ConvertedVariable(cfg *rest.Config) {
	count := 20
	cfg.Timeout = time.Duration(count) // want `is 20 nanoseconds`
}

func limit(cfg *rest.Config, d time.Duration) { cfg.Timeout = d }

func Passed(host string) (client.Client, error) {
	cfg := &rest.Config{Host: host}
	limit(cfg, 10+5) // want `is 15 nanoseconds`
	return client.New(cfg, client.Options{})
}

func Meant(cfg *rest.Config, n int) {
	cfg.Timeout = 500 * time.Microsecond
	cfg.Timeout = time.Duration(n) * time.Second
	cfg.Timeout = 0
}
