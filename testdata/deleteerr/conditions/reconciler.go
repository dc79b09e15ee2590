// Package conditions tries each condition under which a returned error does no harm.
package conditions

import (
	"bufio"
	"context"
	"sync"
	"sync/atomic"

	"golang.org/x/sync/semaphore"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
)

const finalizer = "example.com/cleanup"

type Keys interface {
	Take(name string)
	Give(name string)
	Next() string
}

type Reconciler struct {
	client.Client
	Keys    Keys
	Verbose bool

	mu       sync.RWMutex
	group    sync.WaitGroup
	slots    chan struct{}
	names    chan string
	weighted *semaphore.Weighted
	audit    *bufio.Writer
	running  atomic.Int32
	inFlight int
	busy     map[string]bool
	seen     sync.Map
	previous map[string]string
}

func secret(name string) *corev1.Secret {
	return &corev1.Secret{ObjectMeta: metav1.ObjectMeta{Name: name}}
}

func (r *Reconciler) release(ctx context.Context, parent client.Object) error {
	controllerutil.RemoveFinalizer(parent, finalizer)
	return r.Update(ctx, parent)
}
