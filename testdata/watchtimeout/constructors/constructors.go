// Constructors that fill the same fields.
package constructors

import (
	"context"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/informers"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/rest"
)

type Apart struct{ kube kubernetes.Interface }

func Requests(base *rest.Config) *Apart {
	config := rest.CopyConfig(base)
	config.Timeout = time.Minute
	return &Apart{kubernetes.NewForConfigOrDie(config)}
}

func Streams(base *rest.Config) (*Apart, informers.SharedInformerFactory) {
	config := rest.CopyConfig(base)
	config.Timeout = time.Minute // want "cuts its client's watches"
	a := &Apart{kubernetes.NewForConfigOrDie(config)}
	return a, informers.NewSharedInformerFactory(a.kube, 0)
}

type LaterWatch struct{ kube kubernetes.Interface }

func Plain(base *rest.Config) *LaterWatch { return &LaterWatch{kubernetes.NewForConfigOrDie(base)} }

func Timed(base *rest.Config) *LaterWatch {
	config := rest.CopyConfig(base)
	config.Timeout = time.Minute // want "cuts its client's watches"
	return &LaterWatch{kubernetes.NewForConfigOrDie(config)}
}

func (l *LaterWatch) Watch(ctx context.Context) (any, error) {
	return l.kube.CoreV1().Pods("").Watch(ctx, metav1.ListOptions{})
}

type LaterBuild struct{ config *rest.Config }

func Untimed(base *rest.Config) *LaterBuild { return &LaterBuild{rest.CopyConfig(base)} }

func New(base *rest.Config) *LaterBuild {
	l := &LaterBuild{base}
	l.config.Timeout = time.Minute // want "cuts its client's watches"
	return l
}

func (l *LaterBuild) Informers() informers.SharedInformerFactory {
	return informers.NewSharedInformerFactory(kubernetes.NewForConfigOrDie(l.config), 0)
}
