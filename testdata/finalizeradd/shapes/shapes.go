package shapes

import (
	"context"
	"errors"
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes"
	corelisters "k8s.io/client-go/listers/core/v1"
	"k8s.io/client-go/tools/cache"
	"k8s.io/client-go/util/retry"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	"example.com/fixtures/finalizeradd/shapes/hold"
)

const name = "example.com/cleanup"

type base struct {
	client.Client
}

func child(obj client.Object) *corev1.Secret {
	return &corev1.Secret{ObjectMeta: metav1.ObjectMeta{Namespace: obj.GetNamespace(), Name: obj.GetName() + "-token"}}
}

// The add stands right ahead of the branch.
type Ahead struct{ base }

func (r *Ahead) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	obj := &corev1.ConfigMap{}
	if err := r.Get(ctx, req.NamespacedName, obj); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if controllerutil.AddFinalizer(obj, name) { // want "even if the object is being deleted"
		return ctrl.Result{}, r.Update(ctx, obj)
	}
	if hold.Leaving(obj.ObjectMeta) {
		controllerutil.RemoveFinalizer(obj, name)
		return ctrl.Result{}, r.Update(ctx, obj)
	}
	return ctrl.Result{}, nil
}

// A deferred patch stores the add.
type Deferred struct{ base }

func (r *Deferred) Reconcile(ctx context.Context, req ctrl.Request) (_ ctrl.Result, failure error) {
	obj := &corev1.ConfigMap{}
	if err := r.Get(ctx, req.NamespacedName, obj); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	before := obj.DeepCopy()
	defer func() { failure = errors.Join(failure, r.Patch(ctx, obj, client.MergeFrom(before))) }()
	if !controllerutil.ContainsFinalizer(obj, name) {
		controllerutil.AddFinalizer(obj, name) // want "even if"
		return ctrl.Result{}, nil
	}
	if !obj.DeletionTimestamp.IsZero() {
		controllerutil.RemoveFinalizer(obj, name)
		return ctrl.Result{}, nil
	}
	return ctrl.Result{}, nil
}

// The branch needs the finalizer too.
type BothAsked struct{ base }

func (r *BothAsked) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	obj := &corev1.ConfigMap{}
	if err := r.Get(ctx, req.NamespacedName, obj); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if !obj.DeletionTimestamp.IsZero() && hold.Has(obj.Finalizers, name) {
		controllerutil.RemoveFinalizer(obj, name)
		return ctrl.Result{}, r.Update(ctx, obj)
	}
	return ctrl.Result{}, hold.Place(ctx, r.Client, obj, name) // want `origin: hold.Place, hold.go:\d+` nofix:"no condition"
}

// Work stands between the add and the branch.
type Apart struct{ base }

func (r *Apart) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	obj := &corev1.ConfigMap{}
	if err := r.Get(ctx, req.NamespacedName, obj); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if controllerutil.AddFinalizer(obj, name) { // want "even if" nofix:"does not come next"
		return ctrl.Result{}, r.Update(ctx, obj)
	}
	if err := r.Update(ctx, child(obj)); err != nil {
		return ctrl.Result{}, err
	}
	if !obj.DeletionTimestamp.IsZero() {
		controllerutil.RemoveFinalizer(obj, name)
		return ctrl.Result{}, r.Update(ctx, obj)
	}
	return ctrl.Result{}, nil
}

// The object is read again after the test.
type ReadAgain struct{ base }

func (r *ReadAgain) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	obj := &corev1.ConfigMap{}
	if err := r.Get(ctx, req.NamespacedName, obj); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if hold.Leaving(obj.ObjectMeta) {
		controllerutil.RemoveFinalizer(obj, name)
		return ctrl.Result{}, r.Update(ctx, obj)
	}
	return ctrl.Result{}, retry.RetryOnConflict(retry.DefaultRetry, func() error {
		latest := &corev1.ConfigMap{}
		if err := r.Get(ctx, req.NamespacedName, latest); err != nil {
			return err
		}
		return hold.Place(ctx, r.Client, latest, name)
	})
}

// The test goes by the returned timestamp.
type Returned struct{ base }

func (r *Returned) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	obj := &corev1.ConfigMap{}
	if err := r.Get(ctx, req.NamespacedName, obj); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if since := obj.GetDeletionTimestamp(); since == nil || since.Time.IsZero() {
		return ctrl.Result{}, hold.Place(ctx, r.Client, obj, name)
	}
	controllerutil.RemoveFinalizer(obj, name)
	return ctrl.Result{}, r.Update(ctx, obj)
}

// The finalizer goes on another object.
type Other struct{ base }

func (r *Other) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	obj := &corev1.ConfigMap{}
	if err := r.Get(ctx, req.NamespacedName, obj); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	token := child(obj)
	if err := r.Get(ctx, client.ObjectKeyFromObject(token), token); err != nil {
		return ctrl.Result{}, err
	}
	if err := hold.Place(ctx, r.Client, token, name); err != nil {
		return ctrl.Result{}, err
	}
	if obj.DeletionTimestamp.IsZero() {
		return ctrl.Result{}, nil
	}
	controllerutil.RemoveFinalizer(obj, name)
	return ctrl.Result{}, r.Update(ctx, obj)
}

// Nothing tests the timestamp.
type Untested struct{ base }

func (r *Untested) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	obj := &corev1.ConfigMap{}
	if err := r.Get(ctx, req.NamespacedName, obj); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	return ctrl.Result{}, hold.Place(ctx, r.Client, obj, name)
}

// This is deletefallthrough's.
type FallsThrough struct{ base }

func (r *FallsThrough) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	obj := &corev1.ConfigMap{}
	if err := r.Get(ctx, req.NamespacedName, obj); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if !obj.DeletionTimestamp.IsZero() && controllerutil.RemoveFinalizer(obj, name) {
		if err := r.Update(ctx, obj); err != nil {
			return ctrl.Result{}, err
		}
	}
	return ctrl.Result{}, hold.Place(ctx, r.Client, obj, name)
}

// A Controller takes keys off a workqueue.
type Controller struct {
	Kube kubernetes.Interface
	Pods corelisters.PodLister
}

func (c *Controller) Sync(ctx context.Context, key string) error {
	namespace, podName, err := cache.SplitMetaNamespaceKey(key)
	if err != nil {
		return err
	}
	cached, err := c.Pods.Pods(namespace).Get(podName)
	if err != nil {
		return err
	}
	pod := cached.DeepCopy()
	if !slices.Contains(pod.Finalizers, name) {
		pod.Finalizers = append(pod.Finalizers, name) // want "even if" nofix:"no condition"
	} else if pod.DeletionTimestamp != nil {
		pod.Finalizers = nil
	}
	_, err = c.Kube.CoreV1().Pods(namespace).Update(ctx, pod, metav1.UpdateOptions{})
	return err
}
