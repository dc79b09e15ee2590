// Package sources holds the ways to make a config that is sure to have no Timeout.
package sources

import (
	"context"
	"errors"
	"log"
	"net/http"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes"
	typedcorev1 "k8s.io/client-go/kubernetes/typed/core/v1"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"
	"k8s.io/client-go/tools/clientcmd/api"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

func Literal(ctx context.Context, host string) error {
	cfg := &rest.Config{Host: host}
	clients, err := kubernetes.NewForConfig(cfg) // want `has no Timeout in its config`
	if err != nil {
		return err
	}
	return clients.CoreV1().Pods("").Delete(ctx, "probe", metav1.DeleteOptions{})
}

func Inline(host string) (client.Client, error) {
	return client.New(&rest.Config{Host: host}, client.Options{}) // want `has no Timeout in its config`
}

func InlineOnLines(host string) (client.Client, error) {
	return client.New(&rest.Config{ // want `has no Timeout in its config`
		Host: host, // the edge's address
	}, client.Options{})
}

func Declared(host string) (client.Client, error) {
	var cfg rest.Config
	cfg.Host = host
	return client.New(&cfg, client.Options{}) // want `has no Timeout in its config`
}

func ExplicitZero(host string) (client.Client, error) {
	cfg := &rest.Config{Host: host, Timeout: 0}
	return client.New(cfg, client.Options{}) // want `has no Timeout in its config`
}

func Bytes(raw []byte) (client.Client, error) {
	cfg, err := clientcmd.RESTConfigFromKubeConfig(raw)
	if err != nil {
		return nil, err
	}
	cfg.Wrap(func(next http.RoundTripper) http.RoundTripper { return next })
	log.Print("connecting to ", cfg)
	// The scheme is the default one.
	return client.New(rest.AddUserAgent(cfg, "mirror"), client.Options{}) // want `has no Timeout in its config`
}

func Getter(raw []byte) (client.Client, error) {
	cfg, err := clientcmd.BuildConfigFromKubeconfigGetter("", func() (*api.Config, error) { return clientcmd.Load(raw) })
	if err != nil {
		return nil, err
	}
	return client.New(cfg, client.Options{}) // want `has no Timeout in its config`
}

func parse(raw []byte) (*rest.Config, error) {
	file, err := clientcmd.Load(raw)
	if err != nil {
		return nil, err
	}
	return clientcmd.NewDefaultClientConfig(*file, &clientcmd.ConfigOverrides{CurrentContext: "edge"}).ClientConfig()
}

func FromHelper(raw []byte) (client.Client, error) {
	cfg, err := parse(raw)
	if err != nil {
		return nil, err
	}
	return client.New(cfg, client.Options{}) // want `has no Timeout in its config`
}

// Each call of parse makes a config of its own, so this Timeout is none of FromHelper's.
func FromHelperAndTimed(raw []byte) (client.Client, error) {
	cfg, err := parse(raw)
	if err != nil {
		return nil, err
	}
	cfg.Timeout = time.Minute
	return client.New(cfg, client.Options{})
}

func OnlyTheCopyIsTimed(host string) (client.Client, *rest.Config, error) {
	cfg := &rest.Config{Host: host}
	brief := *cfg
	brief.Timeout = time.Second
	remote, err := client.New(cfg, client.Options{}) // want `has no Timeout in its config`
	return remote, &brief, err
}

func CopyOfUntimed(host string) (client.Client, error) {
	base := &rest.Config{Host: host}
	tuned := rest.CopyConfig(base)
	tuned.QPS = 50
	return client.New(tuned, client.Options{}) // want `has no Timeout in its config`
}

func OtherBranchIsTimed(host string, quick bool) (client.Client, error) {
	cfg := &rest.Config{Host: host}
	if quick {
		cfg.Timeout = time.Second
		return client.New(cfg, client.Options{})
	}
	return client.New(cfg, client.Options{}) // want `has no Timeout in its config`
}

var edge = rest.Config{Host: "https://edge.example.com"}

func PackageVariable() (client.Client, error) {
	return client.New(&edge, client.Options{}) // want `has no Timeout in its config`
}

type Member struct{ cfg *rest.Config }

func NewMember(host string) *Member { return &Member{cfg: &rest.Config{Host: host}} }

func (m *Member) Connect() (client.Client, error) {
	return client.New(m.cfg, client.Options{}) // want `has no Timeout in its config`
}

func connect(cfg *rest.Config) (client.Client, error) {
	return client.New(cfg, client.Options{}) // want `has no Timeout in its config`
}

func Parameter(host string) (client.Client, error) { return connect(&rest.Config{Host: host}) }

func Closure(host string) func() (client.Client, error) {
	cfg := &rest.Config{Host: host}
	return func() (client.Client, error) {
		return client.New(cfg, client.Options{}) // want `has no Timeout in its config`
	}
}

func FunctionValue(host string) (client.Client, error) {
	build := client.New
	cfg := &rest.Config{Host: host}
	return build(cfg, client.Options{}) // want `has no Timeout in its config`
}

func Generic[T any](host string, wrap func(client.Client) T) (T, error) {
	cfg := &rest.Config{Host: host}
	remote, err := client.New(cfg, client.Options{}) // want `has no Timeout in its config`
	return wrap(remote), err
}

func TwoClients(ctx context.Context, host string) error {
	cfg := &rest.Config{Host: host}
	typed := kubernetes.NewForConfigOrDie(cfg) // want `has no Timeout in its config`
	core := typedcorev1.NewForConfigOrDie(cfg) // want `has no Timeout in its config`
	return errors.Join(
		typed.BatchV1().Jobs("").Delete(ctx, "probe", metav1.DeleteOptions{}),
		core.Pods("").Delete(ctx, "probe", metav1.DeleteOptions{}),
	)
}
