// Package silent holds clients that have a timeout, may have one, or must not.
package silent

import (
	"context"
	"flag"
	"io"
	"net/http"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/apimachinery/pkg/watch"
	"k8s.io/client-go/discovery"
	"k8s.io/client-go/informers"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

func Unknown(cfg *rest.Config) (client.Client, error) { return client.New(cfg, client.Options{}) }

func Defaulted(cfg *rest.Config) (client.Client, error) {
	if cfg == nil {
		cfg = &rest.Config{Host: "localhost"}
	}
	return client.New(cfg, client.Options{})
}

func Sometimes(host string, limit time.Duration) (client.Client, error) {
	cfg := &rest.Config{Host: host}
	if limit > 0 {
		cfg.Timeout = limit
	}
	return client.New(cfg, client.Options{})
}

func Hooked(host string, edit func(*rest.Config)) (client.Client, error) {
	cfg := &rest.Config{Host: host}
	edit(cfg)
	return client.New(cfg, client.Options{})
}

func Flagged(host string) (client.Client, error) {
	cfg := &rest.Config{Host: host}
	flag.DurationVar(&cfg.Timeout, "timeout", 0, "how long a request may take")
	flag.Parse()
	return client.New(cfg, client.Options{})
}

func Overridden(raw []byte, overrides *clientcmd.ConfigOverrides) (client.Client, error) {
	file, _ := clientcmd.Load(raw)
	cfg, _ := clientcmd.NewDefaultClientConfig(*file, overrides).ClientConfig()
	return client.New(cfg, client.Options{})
}

func OverriddenHere(raw []byte) (client.Client, error) {
	file, _ := clientcmd.Load(raw)
	var overrides clientcmd.ConfigOverrides
	overrides.Timeout = "20s"
	cfg, _ := clientcmd.NewDefaultClientConfig(*file, &overrides).ClientConfig()
	return client.New(cfg, client.Options{})
}

func CopyOfTimed(host string) (client.Client, error) {
	base := rest.Config{Host: host, Timeout: time.Minute}
	tuned := base
	return client.New(rest.CopyConfig(&tuned), client.Options{})
}

func Overwritten(base *rest.Config) (client.Client, error) {
	cfg := &rest.Config{}
	*cfg = *base
	return client.New(cfg, client.Options{})
}

var cached *rest.Config

func shared() *rest.Config {
	if cached == nil {
		cached = &rest.Config{Host: "localhost"}
	}
	return cached
}

func Tune()                                  { shared().Timeout = time.Minute }
func TunedElsewhere() (client.Client, error) { return client.New(shared(), client.Options{}) }

var Exported = &rest.Config{Host: "localhost"}

func AnImporterMayTune() (client.Client, error) { return client.New(Exported, client.Options{}) }

func Supplied(host string, web *http.Client) (client.Client, error) {
	return client.New(&rest.Config{Host: host}, client.Options{HTTPClient: web})
}

func MaybeSupplied(host string, options client.Options) (client.Client, error) {
	return client.New(&rest.Config{Host: host}, options)
}

func Discovery(host string) discovery.DiscoveryInterface {
	return discovery.NewDiscoveryClientForConfigOrDie(&rest.Config{Host: host})
}

func BesideACache(host string) (client.Client, cache.Cache) {
	cfg := &rest.Config{Host: host}
	direct, _ := client.New(cfg, client.Options{})
	cached, _ := cache.New(cfg, cache.Options{})
	return direct, cached
}

func Informer(host string) informers.SharedInformerFactory {
	return informers.NewSharedInformerFactory(kubernetes.NewForConfigOrDie(&rest.Config{Host: host}), 0)
}

type wrapper struct{ kubernetes.Interface }

func Wrapped(ctx context.Context, host string) (informers.SharedInformerFactory, error) {
	w := wrapper{kubernetes.NewForConfigOrDie(&rest.Config{Host: host})}
	return informers.NewSharedInformerFactory(w, 0), w.CoreV1().Pods("").Delete(ctx, "probe", metav1.DeleteOptions{})
}

func Watches(ctx context.Context, host string) (watch.Interface, error) {
	remote, _ := client.NewWithWatch(&rest.Config{Host: host}, client.Options{})
	return remote.Watch(ctx, &corev1.PodList{})
}

func Log(ctx context.Context, host string) (io.ReadCloser, error) {
	return kubernetes.NewForConfigOrDie(&rest.Config{Host: host}).CoreV1().Pods("").GetLogs("build", &corev1.PodLogOptions{}).Stream(ctx)
}

func OnlyAURL(host string) string {
	return kubernetes.NewForConfigOrDie(&rest.Config{Host: host}).CoreV1().RESTClient().Post().SubResource("exec").URL().String()
}

func OnlyValidates(host string) error {
	_, err := kubernetes.NewForConfig(&rest.Config{Host: host})
	return err
}

func Deadline(ctx context.Context, host string) error {
	ctx, cancel := context.WithTimeout(ctx, time.Second)
	defer cancel()
	return probe(ctx, kubernetes.NewForConfigOrDie(&rest.Config{Host: host}))
}

func Polled(ctx context.Context, host string) error {
	clients := kubernetes.NewForConfigOrDie(&rest.Config{Host: host})
	return wait.PollUntilContextTimeout(ctx, time.Second, time.Minute, true, func(ctx context.Context) (bool, error) {
		_, err := clients.CoreV1().Pods("").Get(ctx, "probe", metav1.GetOptions{})
		return err == nil, nil
	})
}

func probe(ctx context.Context, clients kubernetes.Interface) error {
	return clients.CoreV1().RESTClient().Get().AbsPath("/readyz").Do(ctx).Error()
}

type Config struct{ Timeout time.Duration }

func NewForConfig(cfg *Config) *http.Client { return &http.Client{Timeout: cfg.Timeout} }

func LookAlike() *http.Client { return NewForConfig(&Config{Timeout: 30}) }
