// Package composed runs a generated reconciler before and after its fix, on a fake client.
package composed

import (
	"bufio"
	"context"
	"io"
	"slices"
	"sync"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/serializer"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	clienttesting "k8s.io/client-go/testing"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/client/fake"
	"sigs.k8s.io/controller-runtime/pkg/client/interceptor"
)

// Finalizer holds the object that is reconciled.
const Finalizer = "example.com/composed"

// Keys is a lock for each name.
type Keys interface {
	Take(name string)
	Give(name string)
}

type keys map[string]bool

func (k keys) Take(name string) { k[name] = true }
func (k keys) Give(name string) { delete(k, name) }

// A World is all that a reconciler works on.
type World struct {
	client.Client
	Verbose bool
	Seen    map[string]bool

	Mutex   sync.Mutex
	Slots   chan struct{}
	Running int
	Keys    Keys
	Audit   *bufio.Writer

	calls []string
}

// Hold takes the lock, and returns what gives it back.
func (w *World) Hold() func() {
	w.Mutex.Lock()
	return w.Mutex.Unlock
}

func (w *World) holdsSomething() bool {
	if !w.Mutex.TryLock() {
		return true
	}
	w.Mutex.Unlock()
	return len(w.Slots) > 0 || w.Running != 0 || len(w.Keys.(keys)) > 0 || w.Audit.Buffered() > 0
}

var scheme = sync.OnceValue(func() *runtime.Scheme {
	s := runtime.NewScheme()
	utilruntime.Must(corev1.AddToScheme(s))
	return s
})

// newWorld holds the object "app" and some secrets. The first deletes of the secret "key" fail.
func newWorld(failures int, secrets ...string) *World {
	w := &World{Seen: map[string]bool{}, Slots: make(chan struct{}, 1), Keys: keys{}, Audit: bufio.NewWriter(io.Discard)}
	objects := []client.Object{&corev1.ConfigMap{
		ObjectMeta: metav1.ObjectMeta{Name: "app", Finalizers: []string{Finalizer}, DeletionTimestamp: new(metav1.Now())},
		Data:       map[string]string{"once": "asked for"},
	}}
	for _, name := range secrets {
		objects = append(objects, &corev1.Secret{ObjectMeta: metav1.ObjectMeta{Name: name}})
	}
	tracker := clienttesting.NewObjectTracker(scheme(), serializer.NewCodecFactory(scheme()).UniversalDecoder())
	w.Client = fake.NewClientBuilder().WithScheme(scheme()).WithObjectTracker(tracker).WithObjects(objects...).WithInterceptorFuncs(interceptor.Funcs{
		Create: func(ctx context.Context, c client.WithWatch, obj client.Object, opts ...client.CreateOption) error {
			w.calls = append(w.calls, "create "+obj.GetName())
			return c.Create(ctx, obj, opts...)
		},
		Update: func(ctx context.Context, c client.WithWatch, obj client.Object, opts ...client.UpdateOption) error {
			w.calls = append(w.calls, "update "+obj.GetName())
			return c.Update(ctx, obj, opts...)
		},
		Delete: func(ctx context.Context, c client.WithWatch, obj client.Object, opts ...client.DeleteOption) error {
			w.calls = append(w.calls, "delete "+obj.GetName())
			if obj.GetName() == "key" && failures > 0 {
				failures--
				return apierrors.NewServiceUnavailable("try later")
			}
			return c.Delete(ctx, obj, opts...)
		},
	}).Build()
	return w
}

// secrets lists the names of those that exist.
func (w *World) secrets(ctx context.Context) []string {
	var list corev1.SecretList
	utilruntime.Must(w.List(ctx, &list))
	var names []string
	for i := range list.Items {
		names = append(names, list.Items[i].Name)
	}
	slices.Sort(names)
	return names
}
