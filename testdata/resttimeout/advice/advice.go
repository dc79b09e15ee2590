// Package advice has clients for which a Timeout on their own config would be bad advice.
package advice

import (
	"context"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/informers"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/rest"

	"example.com/fixtures/resttimeout/advice/local"
)

func Returned(host string) *kubernetes.Clientset {
	return kubernetes.NewForConfigOrDie(&rest.Config{Host: host}) // want "; give each request a deadline, or make plain requests through a second client" nofix:"may serve a watch"
}

func SharedConfig() informers.SharedInformerFactory {
	cfg, _ := rest.InClusterConfig()
	plain := kubernetes.NewForConfigOrDie(cfg) // want "; give each request a deadline, or build the client on a rest.CopyConfig"
	_, _ = plain.CoreV1().Nodes().List(context.TODO(), metav1.ListOptions{})
	return informers.NewSharedInformerFactory(kubernetes.NewForConfigOrDie(cfg), 0)
}

func Late(host string) informers.SharedInformerFactory {
	cfg := &rest.Config{Host: host}
	watcher := kubernetes.NewForConfigOrDie(cfg)
	cfg.Timeout = time.Hour // want "would cut any watch" nofix:"might cut a watch"
	return informers.NewSharedInformerFactory(watcher, 0)
}

func Bare(host string) informers.SharedInformerFactory {
	cfg := &rest.Config{Host: host, Timeout: 30} // want "remove it" nofix:"would cut"
	return informers.NewSharedInformerFactory(kubernetes.NewForConfigOrDie(cfg), 0)
}

func Imported() error {
	nodes := local.Client().CoreV1().Nodes() // want "; give each request a deadline" nofix:"made in another package"
	_, err := nodes.List(context.TODO(), metav1.ListOptions{})
	return err
}
