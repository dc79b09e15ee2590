// Package silent holds timeouts that cut no stream, or are not sure to.
package silent

import (
	"context"
	"io"
	"log"
	"net/http"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/watch"
	"k8s.io/client-go/informers"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/rest"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/cluster"
)

func Long(cfg *rest.Config) (ctrl.Manager, error) {
	cfg.Timeout = 11 * time.Minute
	return ctrl.NewManager(cfg, ctrl.Options{})
}

func Varying(cfg *rest.Config, d time.Duration) (ctrl.Manager, error) {
	cfg.Timeout = d
	return ctrl.NewManager(cfg, ctrl.Options{})
}

func Bare(cfg *rest.Config) (ctrl.Manager, error) {
	cfg.Timeout = 30
	return ctrl.NewManager(cfg, ctrl.Options{})
}

func Afterwards(cfg *rest.Config) (ctrl.Manager, client.Client) {
	mgr, _ := ctrl.NewManager(cfg, ctrl.Options{})
	cfg.Timeout = time.Minute
	direct, _ := client.New(cfg, client.Options{})
	return mgr, direct
}

func Reset(cfg *rest.Config) (ctrl.Manager, client.Client) {
	cfg.Timeout = time.Minute
	direct, _ := client.New(cfg, client.Options{})
	cfg.Timeout = 0
	mgr, _ := ctrl.NewManager(cfg, ctrl.Options{})
	return mgr, direct
}

func ResetOnACopy(cfg *rest.Config) (ctrl.Manager, error) {
	cfg.Timeout = time.Minute
	streams := rest.CopyConfig(cfg)
	streams.Timeout = 0
	return ctrl.NewManager(streams, ctrl.Options{})
}

func CopiedFirst(cfg *rest.Config) (ctrl.Manager, error) {
	streams := *cfg
	cfg.Timeout = time.Minute
	return ctrl.NewManager(&streams, ctrl.Options{})
}

func byValue(cfg rest.Config) (client.Client, error) {
	cfg.Timeout = time.Minute
	return client.New(&cfg, client.Options{})
}

func ByValue(cfg *rest.Config) (ctrl.Manager, client.Client) {
	direct, _ := byValue(*cfg)
	mgr, _ := ctrl.NewManager(cfg, ctrl.Options{})
	return mgr, direct
}

func OwnHTTPClient(cfg *rest.Config) (ctrl.Manager, error) {
	streams, _ := rest.HTTPClientFor(cfg)
	timed := rest.CopyConfig(cfg)
	timed.Timeout = time.Minute
	return ctrl.NewManager(timed, ctrl.Options{Cache: cache.Options{HTTPClient: streams}})
}

func OwnHTTPClientInAnOption(cfg *rest.Config, streams *http.Client) (cluster.Cluster, error) {
	cfg.Timeout = time.Minute
	return cluster.New(cfg, func(o *cluster.Options) { o.Cache.HTTPClient = streams })
}

func load() *rest.Config { return ctrl.GetConfigOrDie() }

func LoadedTwice() (ctrl.Manager, client.Client) {
	brief := load()
	brief.Timeout = time.Minute
	direct, _ := client.New(brief, client.Options{})
	mgr, _ := ctrl.NewManager(load(), ctrl.Options{})
	return mgr, direct
}

func connect(cfg *rest.Config) kubernetes.Interface { return kubernetes.NewForConfigOrDie(cfg) }

func tuned(base *rest.Config) *rest.Config {
	cfg := rest.CopyConfig(base)
	cfg.QPS = 50
	return cfg
}

func SharedHelpers(ctx context.Context, cfg *rest.Config) error {
	brief := rest.CopyConfig(cfg)
	brief.Timeout = time.Minute
	informers.NewSharedInformerFactory(connect(tuned(cfg)), 0).Start(ctx.Done())
	return connect(tuned(brief)).CoreV1().Pods("").Delete(ctx, "stale", metav1.DeleteOptions{})
}

type pods struct{ clients kubernetes.Interface }

func (p pods) watch(ctx context.Context) (watch.Interface, error) {
	return p.clients.CoreV1().Pods("").Watch(ctx, metav1.ListOptions{})
}

func SharedType(ctx context.Context, host string) (watch.Interface, error) {
	brief := pods{kubernetes.NewForConfigOrDie(&rest.Config{Host: host, Timeout: time.Minute})}
	log.Print(brief.clients.Discovery().ServerVersion())
	return pods{kubernetes.NewForConfigOrDie(&rest.Config{Host: host})}.watch(ctx)
}

func LogSoFar(ctx context.Context, cfg *rest.Config) (io.ReadCloser, error) {
	cfg.Timeout = time.Minute
	return kubernetes.NewForConfigOrDie(cfg).CoreV1().Pods("").GetLogs("build", &corev1.PodLogOptions{}).Stream(ctx)
}

func ShorterWatch(ctx context.Context, cfg *rest.Config) (watch.Interface, error) {
	cfg.Timeout = time.Minute
	return kubernetes.NewForConfigOrDie(cfg).CoreV1().Pods("").Watch(ctx, metav1.ListOptions{TimeoutSeconds: new(int64(30))})
}
