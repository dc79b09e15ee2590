package shapes

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	"example.com/fixtures/finalizerstore/shapes/api"
)

const name = "example.com/cleanup"

type base struct {
	client.Client
	save func(client.Object) error
}

func child(obj client.Object) *corev1.Secret {
	return &corev1.Secret{ObjectMeta: metav1.ObjectMeta{Namespace: obj.GetNamespace(), Name: obj.GetName() + "-token"}}
}

// Another copy is written.
type OtherCopy struct{ base }

func (r *OtherCopy) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	obj := &corev1.ConfigMap{}
	if err := r.Get(ctx, req.NamespacedName, obj); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if obj.DeletionTimestamp.IsZero() {
		return ctrl.Result{}, nil
	}
	edited := obj.DeepCopy()
	controllerutil.RemoveFinalizer(edited, name) // want "removal is never stored" nofix:"author's choice"
	return ctrl.Result{}, r.Update(ctx, obj)
}

// The add is never written.
type Unguarded struct{ base }

func (r *Unguarded) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	obj := &corev1.ConfigMap{}
	if err := r.Get(ctx, req.NamespacedName, obj); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if !obj.DeletionTimestamp.IsZero() {
		controllerutil.RemoveFinalizer(obj, name)
		return ctrl.Result{}, r.Update(ctx, obj)
	}
	obj.Finalizers = append(obj.Finalizers, name) // want "addition is never stored, so the object can go" nofix:"."
	return ctrl.Result{}, r.Create(ctx, child(obj))
}

// The base is copied too late.
type LateBase struct{ base }

func (r *LateBase) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	obj := &corev1.ConfigMap{}
	if err := r.Get(ctx, req.NamespacedName, obj); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if obj.DeletionTimestamp.IsZero() {
		return ctrl.Result{}, nil
	}
	controllerutil.RemoveFinalizer(obj, name) // want "in the patch's base too"
	patch := client.MergeFrom(obj.DeepCopy())
	return ctrl.Result{}, r.Patch(ctx, obj, patch)
}

// The same, in the call.
type InlineBase struct{ base }

func (r *InlineBase) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	obj := &corev1.ConfigMap{}
	if err := r.Get(ctx, req.NamespacedName, obj); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if obj.DeletionTimestamp.IsZero() {
		return ctrl.Result{}, nil
	}
	controllerutil.RemoveFinalizer(obj, name) // want "in the patch's base too"
	return ctrl.Result{}, r.Patch(ctx, obj, client.MergeFrom(obj.DeepCopy()))
}

// The base is the object itself.
type NoCopy struct{ base }

func (r *NoCopy) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	obj := &corev1.ConfigMap{}
	if err := r.Get(ctx, req.NamespacedName, obj); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if obj.DeletionTimestamp.IsZero() {
		return ctrl.Result{}, nil
	}
	patch := client.MergeFrom(obj)
	controllerutil.RemoveFinalizer(obj, name) // want "in the patch's base too" nofix:"not copied right after"
	return ctrl.Result{}, r.Patch(ctx, obj, patch)
}

// The status write's reply undoes the edit.
type Reply struct{ base }

func (r *Reply) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	obj := &api.Queue{}
	if err := r.Get(ctx, req.NamespacedName, obj); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if obj.DeletionTimestamp.IsZero() {
		return ctrl.Result{}, nil
	}
	api.Release(obj, name) // want `followed by a write of the status.*origin: api.Release` nofix:"."
	obj.Status.Phase = "Closed"
	if err := r.Status().Update(ctx, obj); err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, r.Update(ctx, obj)
}

// One name is added, and another removed.
type Misspelt struct{ base }

func (r *Misspelt) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	obj := &corev1.ConfigMap{}
	if err := r.Get(ctx, req.NamespacedName, obj); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if obj.DeletionTimestamp.IsZero() {
		controllerutil.AddFinalizer(obj, "example.com/backups")
		return ctrl.Result{}, r.Update(ctx, obj)
	}
	if controllerutil.RemoveFinalizer(obj, "example.com/backup") { // want `adds "example.com/backups" and never removes` nofix:"either name"
		return ctrl.Result{}, r.Update(ctx, obj)
	}
	return ctrl.Result{}, nil
}

func FreeAll(ctx context.Context, c client.Client) error {
	var tokens corev1.SecretList
	if err := c.List(ctx, &tokens); err != nil {
		return err
	}
	for _, token := range tokens.Items {
		controllerutil.RemoveFinalizer(&token, name) // want "never stored" nofix:"."
	}
	return nil
}
