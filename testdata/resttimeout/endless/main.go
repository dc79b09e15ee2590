// The program's own cluster: only a request that nothing can end is reported.
package main

import (
	"context"
	"errors"
	"log"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

func main() {
	ctx := ctrl.SetupSignalHandler()
	cfg := ctrl.GetConfigOrDie()
	mgr, err := ctrl.NewManager(cfg, ctrl.Options{})
	if err != nil {
		log.Fatal(err)
	}
	s := &sweeper{Interface: kubernetes.NewForConfigOrDie(mgr.GetConfig())} // want `no context can end`
	log.Print(s.sweep(), hoisted(), version(), methodValue(), narrowed(), cancellable(ctx), oneHelper(ctx), limited())
	log.Print(mgr.Start(ctx))
}

type sweeper struct{ kubernetes.Interface }

func (s *sweeper) sweep() error {
	return s.CoreV1().Pods("").Delete(context.TODO(), "stale", metav1.DeleteOptions{})
}

func hoisted() error {
	direct, err := client.New(ctrl.GetConfigOrDie(), client.Options{}) // want `no context can end`
	if err != nil {
		return err
	}
	return direct.Status().Update(context.WithoutCancel(context.TODO()), &corev1.Pod{})
}

func load() *rest.Config {
	cfg, err := rest.InClusterConfig()
	if err != nil {
		rules := clientcmd.NewDefaultClientConfigLoadingRules()
		cfg, err = clientcmd.NewNonInteractiveDeferredLoadingClientConfig(rules, nil).ClientConfig()
	}
	if err != nil {
		log.Fatal(err)
	}
	return cfg
}

func version() error {
	cfg := load()
	_, err := kubernetes.NewForConfigOrDie(cfg).Discovery().ServerVersion() // want `no context can end`
	return err
}

func methodValue() error {
	cfg := load()
	remove := kubernetes.NewForConfigOrDie(cfg).CoreV1().Pods("").Delete // want `no context can end`
	return remove(context.Background(), "stale", metav1.DeleteOptions{})
}

type remover interface {
	Delete(ctx context.Context, name string, options metav1.DeleteOptions) error
}

func remove(ctx context.Context, r remover) error {
	return r.Delete(ctx, "stale", metav1.DeleteOptions{})
}

func narrowed() error {
	cfg := load()
	return remove(context.TODO(), kubernetes.NewForConfigOrDie(cfg).CoreV1().Pods("")) // want `no context can end`
}

func oneHelper(ctx context.Context) error {
	return remove(ctx, kubernetes.NewForConfigOrDie(load()).CoreV1().Pods(""))
}

func cancellable(ctx context.Context) error {
	direct, err := client.New(load(), client.Options{}) //shutdownlint:ignore resttimeout only strict reports this
	if err != nil {
		return err
	}
	return direct.Delete(ctx, &corev1.Pod{})
}

func limited() error {
	clients := kubernetes.NewForConfigOrDie(load())
	_, err := clients.CoreV1().Pods("").List(context.TODO(), metav1.ListOptions{TimeoutSeconds: new(int64(5))})
	return errors.Join(err, clients.RESTClient().Get().AbsPath("/readyz").Timeout(time.Second).Do(context.TODO()).Error())
}
