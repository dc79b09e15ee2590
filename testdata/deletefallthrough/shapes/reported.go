package shapes

import (
	"context"
	"slices"
	"sync"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/tools/record"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	"example.com/fixtures/deletefallthrough/shapes/steps"
)

const name = "example.com/cleanup"

type base struct {
	client.Client
	mu     sync.Mutex
	events record.EventRecorder
}

func child(obj client.Object) *corev1.Secret {
	return &corev1.Secret{ObjectMeta: metav1.ObjectMeta{Namespace: obj.GetNamespace(), Name: obj.GetName() + "-token"}}
}

// The documented flow, without its return.
type Else struct{ base }

func (r *Else) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	obj := &corev1.ConfigMap{}
	if err := r.Get(ctx, req.NamespacedName, obj); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if obj.DeletionTimestamp.IsZero() { // want "goes on as for a live object and creates"
		if controllerutil.AddFinalizer(obj, name) {
			return ctrl.Result{}, r.Update(ctx, obj)
		}
	} else {
		if controllerutil.RemoveFinalizer(obj, name) {
			if err := r.Update(ctx, obj); err != nil {
				return ctrl.Result{}, err
			}
		}
	}
	return ctrl.Result{}, steps.Ensure(ctx, r.Client, child(obj))
}

// A case of a switch.
type Switched struct{ base }

func (r *Switched) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	obj := &corev1.ConfigMap{}
	if err := r.Get(ctx, req.NamespacedName, obj); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	switch {
	case obj.DeletionTimestamp != nil: // want "goes on"
		obj.Finalizers = slices.DeleteFunc(obj.Finalizers, func(f string) bool { return f == name })
		if err := r.Update(ctx, obj); err != nil {
			return ctrl.Result{}, err
		}
	}
	return ctrl.Result{}, r.Update(ctx, child(obj))
}

// The helper's answer is dropped.
type Dropped struct{ base }

func (r *Dropped) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	obj := &corev1.ConfigMap{}
	if err := r.Get(ctx, req.NamespacedName, obj); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if _, err := steps.Settle(ctx, r.Client, obj, name); err != nil { // want "goes on" nofix:"a helper holds the branch"
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, r.Create(ctx, child(obj))
}

// The finalizer is put back.
type AddedAgain struct{ base }

func (r *AddedAgain) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	obj := &corev1.ConfigMap{}
	if err := r.Get(ctx, req.NamespacedName, obj); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if !obj.DeletionTimestamp.IsZero() { // want "adds the finalizer again"
		controllerutil.RemoveFinalizer(obj, name)
		if err := r.Update(ctx, obj); err != nil {
			return ctrl.Result{}, err
		}
	}
	controllerutil.AddFinalizer(obj, name)
	return ctrl.Result{}, r.Update(ctx, obj)
}

// A return would keep the lock.
type Locked struct{ base }

func (r *Locked) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	obj := &corev1.ConfigMap{}
	if err := r.Get(ctx, req.NamespacedName, obj); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	r.mu.Lock()
	if !obj.DeletionTimestamp.IsZero() { // want "goes on" nofix:"skip a release"
		controllerutil.RemoveFinalizer(obj, name)
		if err := r.Update(ctx, obj); err != nil {
			r.mu.Unlock()
			return ctrl.Result{}, err
		}
	}
	r.mu.Unlock()
	return ctrl.Result{}, r.Create(ctx, child(obj))
}

// A return would hide the failed write for good.
type Unchecked struct{ base }

func (r *Unchecked) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	obj := &corev1.ConfigMap{}
	if err := r.Get(ctx, req.NamespacedName, obj); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if !obj.DeletionTimestamp.IsZero() { // want "goes on" nofix:"not checked"
		controllerutil.RemoveFinalizer(obj, name)
		_ = r.Update(ctx, obj)
	}
	return ctrl.Result{}, r.Create(ctx, child(obj))
}

// The branch also ends with the finalizer kept.
type Waiting struct{ base }

func (r *Waiting) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	obj := &corev1.ConfigMap{}
	if err := r.Get(ctx, req.NamespacedName, obj); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if !obj.DeletionTimestamp.IsZero() { // want "goes on" nofix:"finalizer kept"
		if obj.Data["users"] == "" {
			controllerutil.RemoveFinalizer(obj, name)
			if err := r.Update(ctx, obj); err != nil {
				return ctrl.Result{}, err
			}
		}
	}
	return ctrl.Result{}, r.Create(ctx, child(obj))
}

// Only the pass that removes the finalizer returns.
type NextPass struct{ base }

func (r *NextPass) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	obj := &corev1.ConfigMap{}
	if err := r.Get(ctx, req.NamespacedName, obj); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if !obj.DeletionTimestamp.IsZero() { // want "only while the finalizer is there"
		if controllerutil.RemoveFinalizer(obj, name) {
			return ctrl.Result{}, r.Update(ctx, obj)
		}
	}
	token := child(obj)
	if err := controllerutil.SetControllerReference(obj, token, r.Scheme()); err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, r.Create(ctx, token)
}
