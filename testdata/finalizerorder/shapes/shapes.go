package shapes

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/tools/cache"
	"k8s.io/client-go/util/retry"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	"example.com/fixtures/finalizerorder/shapes/driver"
	"example.com/fixtures/finalizerorder/shapes/sweep"
)

const name = "example.com/cleanup"

type base struct {
	client.Client
	cloud sweep.Cloud
	known cache.Store
}

func child(obj client.Object) *corev1.Secret {
	return &corev1.Secret{ObjectMeta: metav1.ObjectMeta{Namespace: obj.GetNamespace(), Name: obj.GetName() + "-token"}}
}

func (r *base) letGo(ctx context.Context, key client.ObjectKey, finalizer string) error {
	return retry.RetryOnConflict(retry.DefaultRetry, func() error {
		latest := &corev1.ConfigMap{}
		if err := r.Get(ctx, key, latest); err != nil {
			return err
		}
		controllerutil.RemoveFinalizer(latest, finalizer)
		return r.Update(ctx, latest)
	})
}

// Another package does the cleanup.
type Imported struct{ base }

func (r *Imported) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	obj := &corev1.ConfigMap{}
	if err := r.Get(ctx, req.NamespacedName, obj); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if obj.DeletionTimestamp.IsZero() {
		return ctrl.Result{}, nil
	}
	if err := r.letGo(ctx, req.NamespacedName, name); err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, sweep.Tokens(ctx, r.Client, req.Namespace) // want "runs after the finalizer's removal has been stored"
}

// An SDK does it.
type Outside struct{ base }

func (r *Outside) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	obj := &corev1.ConfigMap{}
	if err := r.Get(ctx, req.NamespacedName, obj); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if obj.DeletionTimestamp.IsZero() {
		return ctrl.Result{}, nil
	}
	if err := r.letGo(ctx, req.NamespacedName, name); err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, r.cloud.DeleteBucket(ctx, obj.Name) // want "runs after"
}

// A patch's text removes the finalizer.
type RawPatch struct{ base }

func (r *RawPatch) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	obj := &corev1.ConfigMap{}
	if err := r.Get(ctx, req.NamespacedName, obj); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if obj.DeletionTimestamp.IsZero() {
		return ctrl.Result{}, nil
	}
	if err := r.Patch(ctx, obj, client.RawPatch(types.MergePatchType, []byte(`{"metadata":{"finalizers":null}}`))); err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, client.IgnoreNotFound(r.Delete(ctx, child(obj))) // want "runs after"
}

// The write is deferred.
type DeferredWrite struct{ base }

func (r *DeferredWrite) Reconcile(ctx context.Context, req ctrl.Request) (_ ctrl.Result, failure error) {
	obj := &corev1.ConfigMap{}
	if err := r.Get(ctx, req.NamespacedName, obj); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if obj.DeletionTimestamp.IsZero() {
		return ctrl.Result{}, nil
	}
	defer func() {
		if failure == nil {
			failure = r.Update(ctx, obj)
		}
	}()
	controllerutil.RemoveFinalizer(obj, name)
	return ctrl.Result{}, r.cloud.DeleteBucket(ctx, obj.Name)
}

// Another finalizer still holds the object.
type Second struct{ base }

func (r *Second) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	obj := &corev1.ConfigMap{}
	if err := r.Get(ctx, req.NamespacedName, obj); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if obj.DeletionTimestamp.IsZero() {
		return ctrl.Result{}, nil
	}
	if err := r.letGo(ctx, req.NamespacedName, "example.com/first"); err != nil {
		return ctrl.Result{}, err
	}
	if err := r.cloud.DeleteBucket(ctx, obj.Name); err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, r.letGo(ctx, req.NamespacedName, name)
}

// The object itself is deleted, and memory is cleared.
type Itself struct{ base }

func (r *Itself) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	obj := &corev1.ConfigMap{}
	if err := r.Get(ctx, req.NamespacedName, obj); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if obj.DeletionTimestamp.IsZero() {
		return ctrl.Result{}, nil
	}
	if err := r.letGo(ctx, req.NamespacedName, name); err != nil {
		return ctrl.Result{}, err
	}
	if err := r.known.Delete(obj); err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, client.IgnoreNotFound(r.Delete(ctx, obj))
}

// This is deleteerr's.
type Dropped struct{ base }

func (r *Dropped) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	obj := &corev1.ConfigMap{}
	if err := r.Get(ctx, req.NamespacedName, obj); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if obj.DeletionTimestamp.IsZero() {
		return ctrl.Result{}, nil
	}
	if err := r.letGo(ctx, req.NamespacedName, name); err != nil {
		return ctrl.Result{}, err
	}
	_ = r.Delete(ctx, child(obj))
	return ctrl.Result{}, nil
}

// A store lies behind a helper and an interface, each in a package of its own.
type Indexed struct {
	base
	driver *driver.Driver
}

func (r *Indexed) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	obj := &corev1.ConfigMap{}
	if err := r.Get(ctx, req.NamespacedName, obj); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if obj.DeletionTimestamp.IsZero() {
		return ctrl.Result{}, nil
	}
	if err := r.letGo(ctx, req.NamespacedName, name); err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, r.driver.DeleteSettings(obj)
}
