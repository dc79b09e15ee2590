package shapes

import (
	"context"
	"encoding/json"
	"errors"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/types"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	"example.com/fixtures/finalizerstore/shapes/api"
)

// The status is written ahead of the edit.
type StatusFirst struct{ base }

func (r *StatusFirst) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	obj := &api.Queue{}
	if err := r.Get(ctx, req.NamespacedName, obj); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if obj.DeletionTimestamp.IsZero() {
		return ctrl.Result{}, nil
	}
	obj.Status.Phase = "Closed"
	if err := r.Status().Update(ctx, obj); err != nil {
		return ctrl.Result{}, err
	}
	controllerutil.RemoveFinalizer(obj, name)
	return ctrl.Result{}, r.Update(ctx, obj)
}

// The copy is edited, and the original is the base.
type EditedCopy struct{ base }

func (r *EditedCopy) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	obj := &corev1.ConfigMap{}
	if err := r.Get(ctx, req.NamespacedName, obj); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if obj.DeletionTimestamp.IsZero() {
		return ctrl.Result{}, nil
	}
	edited := obj.DeepCopy()
	api.Release(edited, name)
	return ctrl.Result{}, r.Patch(ctx, edited, client.MergeFrom(obj))
}

// Code out of view has the object.
type Escapes struct{ base }

func (r *Escapes) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	obj := &corev1.ConfigMap{}
	if err := r.Get(ctx, req.NamespacedName, obj); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if obj.DeletionTimestamp.IsZero() {
		return ctrl.Result{}, nil
	}
	api.Release(obj, name)
	return ctrl.Result{}, r.save(obj)
}

// The list goes into a patch.
type Marshalled struct{ base }

func (r *Marshalled) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	obj := &corev1.ConfigMap{}
	if err := r.Get(ctx, req.NamespacedName, obj); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if obj.DeletionTimestamp.IsZero() {
		return ctrl.Result{}, nil
	}
	api.Release(obj, name)
	text, err := json.Marshal(map[string]any{"metadata": map[string]any{"finalizers": obj.Finalizers}})
	if err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, r.Patch(ctx, &corev1.ConfigMap{}, client.RawPatch(types.MergePatchType, text))
}

type scope struct {
	client client.Client
	obj    *corev1.ConfigMap
}

func newScope(c client.Client, obj *corev1.ConfigMap) *scope { return &scope{c, obj} }

func (s *scope) close(ctx context.Context) error { return s.client.Update(ctx, s.obj) }

// A scope that was made earlier stores it.
type Scoped struct{ base }

func (r *Scoped) Reconcile(ctx context.Context, req ctrl.Request) (_ ctrl.Result, failure error) {
	obj := &corev1.ConfigMap{}
	if err := r.Get(ctx, req.NamespacedName, obj); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	s := newScope(r.Client, obj)
	defer func() { failure = errors.Join(failure, s.close(ctx)) }()
	if !obj.DeletionTimestamp.IsZero() {
		api.Release(obj, name)
	}
	return ctrl.Result{}, nil
}

// CreateOrPatch stores what its function does.
type Mutated struct{ base }

func (r *Mutated) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	obj := &corev1.ConfigMap{}
	if err := r.Get(ctx, req.NamespacedName, obj); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if obj.DeletionTimestamp.IsZero() {
		return ctrl.Result{}, nil
	}
	_, err := controllerutil.CreateOrPatch(ctx, r.Client, obj, func() error {
		api.Release(obj, name)
		return nil
	})
	return ctrl.Result{}, err
}

// The object is new.
type Created struct{ base }

func (r *Created) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	obj := &corev1.ConfigMap{}
	if err := r.Get(ctx, req.NamespacedName, obj); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	token := child(obj)
	controllerutil.AddFinalizer(token, name)
	return ctrl.Result{}, r.Create(ctx, token)
}

// Default is a webhook's, whose edit the API server stores.
func Default(_ context.Context, obj runtime.Object) error {
	controllerutil.AddFinalizer(obj.(*api.Queue), name)
	return nil
}

func Freed(ctx context.Context, c client.Client) ([]corev1.Secret, error) {
	var tokens corev1.SecretList
	err := c.List(ctx, &tokens)
	for i := range tokens.Items {
		controllerutil.RemoveFinalizer(&tokens.Items[i], name)
	}
	return tokens.Items, err
}

func UnknownKind(ctx context.Context, c client.Client, key client.ObjectKey) error {
	obj := &unstructured.Unstructured{}
	if err := c.Get(ctx, key, obj); err != nil {
		return err
	}
	controllerutil.RemoveFinalizer(obj, name)
	return c.Status().Update(ctx, obj)
}
