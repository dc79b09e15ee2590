// Package shapes deletes children ahead of a finalizer's removal.
package shapes

import (
	"context"
	"errors"
	"fmt"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/client-go/kubernetes"
	listers "k8s.io/client-go/listers/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	"example.com/fixtures/deletenotfound/shapes/children"
)

const finalizer = "example.com/cleanup"

type Reconciler struct {
	client.Client
	Clients kubernetes.Interface
	Secrets listers.SecretLister
	current *corev1.Secret
}

func (r *Reconciler) release(ctx context.Context, parent client.Object) error {
	controllerutil.RemoveFinalizer(parent, finalizer)
	return r.Update(ctx, parent)
}

func (r *Reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	var parent corev1.Secret
	if err := r.Get(ctx, req.NamespacedName, &parent); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if err := r.Delete(ctx, children.Mirror(parent.Name)); err != nil { // want `NotFound from this delete is returned`
		return ctrl.Result{}, fmt.Errorf("delete the mirror: %v", err)
	}
	return ctrl.Result{}, r.release(ctx, &parent)
}

func (r *Reconciler) Several(ctx context.Context, parent *corev1.Pod) error {
	var failures []error
	for _, child := range []client.Object{&corev1.Secret{}, &corev1.Service{}} {
		failures = append(failures, r.Delete(ctx, child)) // want `NotFound`
	}
	if err := errors.Join(failures...); err != nil {
		return err
	}
	return r.release(ctx, parent)
}

func (r *Reconciler) drop(ctx context.Context, child client.Object) error {
	return r.Delete(ctx, child) // want `NotFound`
}

func (r *Reconciler) ThroughHelper(ctx context.Context, parent *corev1.Pod) error {
	if err := r.drop(ctx, &corev1.Secret{}); err != nil {
		return err
	}
	return r.release(ctx, parent)
}

func (r *Reconciler) ThroughImport(ctx context.Context, parent *corev1.Pod) error {
	if err := children.Drop(ctx, r, &corev1.Secret{}); err != nil { // want `NotFound`
		return err
	}
	return r.release(ctx, parent)
}

func (r *Reconciler) flatten(ctx context.Context) error {
	if err := r.Delete(ctx, &corev1.Secret{}); err != nil { // want `NotFound`
		return fmt.Errorf("delete the mirror: %v", err)
	}
	return nil
}

// The caller's test misses NotFound, because the helper does not wrap it.
func (r *Reconciler) HandledInVain(ctx context.Context, parent *corev1.Pod) error {
	if err := r.flatten(ctx); client.IgnoreNotFound(err) != nil {
		return err
	}
	return r.release(ctx, parent)
}

func (r *Reconciler) RemovedFirst(ctx context.Context, parent *corev1.Pod) error {
	controllerutil.RemoveFinalizer(parent, finalizer)
	err := r.Delete(ctx, &corev1.Secret{}) // want `NotFound`
	if err == nil {
		err = r.Update(ctx, parent)
	}
	return err
}

func explain(err error, what string) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%s: %w", what, err)
}

func (r *Reconciler) OwnWrapper(ctx context.Context, parent *corev1.Pod) error {
	if err := r.Delete(ctx, &corev1.Secret{}); err != nil { // want `NotFound`
		return explain(err, "delete the mirror")
	}
	return r.release(ctx, parent)
}
