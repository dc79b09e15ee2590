// Package streams holds the ways in which a Timeout reaches a stream.
package streams

import (
	"context"
	"io"
	"net/http"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/fields"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/watch"
	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/informers"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/rest"
	toolscache "k8s.io/client-go/tools/cache"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/cluster"
)

const limit = 10 * time.Minute

func Manager(cfg *rest.Config) (ctrl.Manager, error) {
	cfg.Timeout = limit // want `Timeout of 10m0s also cuts every watch of its cache`
	return ctrl.NewManager(cfg, ctrl.Options{Client: client.Options{HTTPClient: http.DefaultClient}})
}

func Cluster(host string) (cluster.Cluster, error) {
	return cluster.New(&rest.Config{
		Host:    host,
		Timeout: time.Minute, // want `cuts every watch`
	}, func(o *cluster.Options) { o.Logger = ctrl.Log })
}

func CopiedLater(cfg *rest.Config, quick bool) (cache.Cache, error) {
	if quick {
		cfg.Timeout = time.Second // want `cuts every watch`
	}
	own := *rest.CopyConfig(cfg)
	return cache.New(&own, cache.Options{})
}

func InALoop(cfg *rest.Config, hosts []string) (all []cluster.Cluster) {
	for _, host := range hosts {
		cfg.Host, cfg.Timeout = host, time.Minute // want `cuts every watch`
		member, _ := cluster.New(cfg)
		all = append(all, member)
	}
	return all
}

var usual = 20 * time.Second

func ListWatch(cfg *rest.Config) *toolscache.ListWatch {
	cfg.Timeout = usual // want `cuts its client's watches`
	clients := kubernetes.NewForConfigOrDie(cfg)
	return toolscache.NewListWatchFromClient(clients.CoreV1().RESTClient(), "pods", "", fields.Everything())
}

type Tracker struct{ remote dynamic.Interface }

func NewTracker(host string) *Tracker {
	cfg := &rest.Config{Host: host, Timeout: time.Minute} // want `cuts its client's watches`
	return &Tracker{remote: dynamic.NewForConfigOrDie(cfg)}
}

func (t *Tracker) Track(ctx context.Context, kind schema.GroupVersionResource) (watch.Interface, error) {
	return t.remote.Resource(kind).Watch(ctx, metav1.ListOptions{})
}

type Operator struct{ cfg *rest.Config }

func NewOperator() *Operator {
	cfg := ctrl.GetConfigOrDie()
	cfg.Timeout = time.Minute // want `cuts every watch`
	return &Operator{cfg: cfg}
}

func (o *Operator) Manager() (ctrl.Manager, error) { return ctrl.NewManager(o.cfg, ctrl.Options{}) }

func Follow(ctx context.Context, cfg *rest.Config) (io.ReadCloser, error) {
	cfg.Timeout = time.Minute // want `followed logs`
	var options corev1.PodLogOptions
	options.Follow = true
	return kubernetes.NewForConfigOrDie(cfg).CoreV1().Pods("").GetLogs("build", &options).Stream(ctx)
}

func ThroughHTTPClient(cfg *rest.Config) informers.SharedInformerFactory {
	cfg.Timeout = time.Minute // want `cuts its client's watches`
	web, _ := rest.HTTPClientFor(cfg)
	clients, _ := kubernetes.NewForConfigAndClient(cfg, web)
	return informers.NewSharedInformerFactory(clients, 0)
}

func connect(base *rest.Config, d time.Duration) kubernetes.Interface {
	cfg := rest.CopyConfig(base)
	cfg.Timeout = d
	return kubernetes.NewForConfigOrDie(cfg)
}

func Arguments(ctx context.Context, cfg *rest.Config) error {
	informers.NewSharedInformerFactory(connect(cfg, 0), 0).Start(ctx.Done())
	informers.NewSharedInformerFactory(connect(cfg, time.Minute), 0).Start(ctx.Done()) // want `Timeout of 1m0s`
	return connect(cfg, time.Second).CoreV1().Pods("").Delete(ctx, "stale", metav1.DeleteOptions{})
}
