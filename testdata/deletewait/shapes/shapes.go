package shapes

import (
	"context"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/source"
)

type base struct {
	client.Client
	events source.Source
}

func (b base) release(ctx context.Context, obj client.Object) error {
	controllerutil.RemoveFinalizer(obj, "example.com/wait")
	return b.Update(ctx, obj)
}

// Nothing tells of the Secret's going.
type Unwatched struct{ base }

func (r *Unwatched) SetUp(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&corev1.ConfigMap{}).Complete(r)
}

func (r *Unwatched) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	obj := &corev1.ConfigMap{}
	if err := r.Get(ctx, req.NamespacedName, obj); err != nil || obj.DeletionTimestamp.IsZero() {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if err := r.Get(ctx, req.NamespacedName, &corev1.Secret{}); !apierrors.IsNotFound(err) { // want "no requeue and no watch"
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, r.release(ctx, obj)
}

// The pods are deleted, and nothing comes back to see that they have gone.
type DeletedUnwatched struct{ base }

func (r *DeletedUnwatched) SetUp(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&corev1.ConfigMap{}).Complete(r)
}

func (r *DeletedUnwatched) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	obj := &corev1.ConfigMap{}
	if err := r.Get(ctx, req.NamespacedName, obj); err != nil || obj.DeletionTimestamp.IsZero() {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	var pods corev1.PodList
	if err := r.List(ctx, &pods); err != nil { // want "finds a Pod"
		return ctrl.Result{}, err
	}
	for i := range pods.Items {
		if err := r.Delete(ctx, &pods.Items[i]); client.IgnoreNotFound(err) != nil {
			return ctrl.Result{}, err
		}
	}
	if len(pods.Items) > 0 {
		return ctrl.Result{}, nil
	}
	return ctrl.Result{}, r.release(ctx, obj)
}

// The garbage collector would delete the pods, once their owner has gone.
type Deadlock struct{ base }

func (r *Deadlock) SetUp(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&corev1.ConfigMap{}).Owns(&corev1.Pod{}).Complete(r)
}

func (r *Deadlock) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	obj := &corev1.ConfigMap{}
	if err := r.Get(ctx, req.NamespacedName, obj); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if obj.DeletionTimestamp.IsZero() {
		return ctrl.Result{}, ctrl.SetControllerReference(obj, &corev1.Pod{}, r.Scheme())
	}
	var pods corev1.PodList
	if err := r.List(ctx, &pods); err != nil { // want "nothing here deletes"
		return ctrl.Result{}, err
	}
	if len(pods.Items) > 0 {
		return ctrl.Result{RequeueAfter: time.Minute}, nil
	}
	return ctrl.Result{}, r.release(ctx, obj)
}

// A requeue comes back.
type Requeued struct{ base }

func (r *Requeued) SetUp(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&corev1.ConfigMap{}).Complete(r)
}

func (r *Requeued) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	obj := &corev1.ConfigMap{}
	if err := r.Get(ctx, req.NamespacedName, obj); err != nil || obj.DeletionTimestamp.IsZero() {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if err := r.Get(ctx, req.NamespacedName, &corev1.Secret{}); !apierrors.IsNotFound(err) {
		return ctrl.Result{RequeueAfter: time.Minute}, err
	}
	return ctrl.Result{}, r.release(ctx, obj)
}

// A watch does.
type Watched struct{ base }

func (r *Watched) SetUp(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&corev1.ConfigMap{}).Watches(&corev1.Secret{}, &handler.EnqueueRequestForObject{}).Complete(r)
}

func (r *Watched) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	obj := &corev1.ConfigMap{}
	if err := r.Get(ctx, req.NamespacedName, obj); err != nil || obj.DeletionTimestamp.IsZero() {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if err := r.Get(ctx, req.NamespacedName, &corev1.Secret{}); !apierrors.IsNotFound(err) {
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, r.release(ctx, obj)
}

// A source of unknown events may.
type Raw struct{ base }

func (r *Raw) SetUp(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&corev1.ConfigMap{}).WatchesRawSource(r.events).Complete(r)
}

func (r *Raw) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	obj := &corev1.ConfigMap{}
	if err := r.Get(ctx, req.NamespacedName, obj); err != nil || obj.DeletionTimestamp.IsZero() {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if err := r.Get(ctx, req.NamespacedName, &corev1.Secret{}); !apierrors.IsNotFound(err) {
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, r.release(ctx, obj)
}

// The status of an owned workload tells of its pods.
type Workload struct{ base }

func (r *Workload) SetUp(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&corev1.ConfigMap{}).Owns(&appsv1.Deployment{}).Complete(r)
}

func (r *Workload) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	obj := &corev1.ConfigMap{}
	if err := r.Get(ctx, req.NamespacedName, obj); err != nil || obj.DeletionTimestamp.IsZero() {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	var pods corev1.PodList
	if err := r.List(ctx, &pods); err != nil {
		return ctrl.Result{}, err
	}
	for i := range pods.Items {
		if err := r.Delete(ctx, &pods.Items[i]); client.IgnoreNotFound(err) != nil {
			return ctrl.Result{}, err
		}
	}
	if len(pods.Items) > 0 {
		return ctrl.Result{}, nil
	}
	return ctrl.Result{}, r.release(ctx, obj)
}

// The owned pods are deleted first.
type Deleted struct{ base }

func (r *Deleted) SetUp(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&corev1.ConfigMap{}).Owns(&corev1.Pod{}).Complete(r)
}

func (r *Deleted) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	obj := &corev1.ConfigMap{}
	if err := r.Get(ctx, req.NamespacedName, obj); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if obj.DeletionTimestamp.IsZero() {
		return ctrl.Result{}, ctrl.SetControllerReference(obj, &corev1.Pod{}, r.Scheme())
	}
	var pods corev1.PodList
	if err := r.List(ctx, &pods); err != nil {
		return ctrl.Result{}, err
	}
	for i := range pods.Items {
		if err := r.Delete(ctx, &pods.Items[i]); client.IgnoreNotFound(err) != nil {
			return ctrl.Result{}, err
		}
	}
	if len(pods.Items) > 0 {
		return ctrl.Result{}, nil
	}
	return ctrl.Result{}, r.release(ctx, obj)
}

// Another controller makes the pods, and may delete them.
type Others struct{ base }

func (r *Others) SetUp(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&corev1.ConfigMap{}).Owns(&corev1.Pod{}).Complete(r)
}

func (r *Others) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	obj := &corev1.ConfigMap{}
	if err := r.Get(ctx, req.NamespacedName, obj); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if obj.DeletionTimestamp.IsZero() {
		return ctrl.Result{}, nil
	}
	var pods corev1.PodList
	if err := r.List(ctx, &pods); err != nil {
		return ctrl.Result{}, err
	}
	if len(pods.Items) > 0 {
		return ctrl.Result{RequeueAfter: time.Minute}, nil
	}
	return ctrl.Result{}, r.release(ctx, obj)
}

// An expired object never gets to the deletion branch, which reads it again through a client of its own.
type Expired struct {
	client.Client
	shared base
}

func (r *Expired) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	obj := &corev1.ConfigMap{}
	if err := r.Get(ctx, req.NamespacedName, obj); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if obj.Data["expired"] != "" {
		return ctrl.Result{}, client.IgnoreNotFound(r.Delete(ctx, obj)) // want "deletes itself"
	}
	return ctrl.Result{}, r.shared.finish(ctx, req, &corev1.ConfigMap{})
}

func (b *base) finish(ctx context.Context, req ctrl.Request, obj client.Object) error {
	if err := b.Get(ctx, req.NamespacedName, obj); err != nil || obj.GetDeletionTimestamp().IsZero() {
		return client.IgnoreNotFound(err)
	}
	return b.release(ctx, obj)
}

// This one does.
type ExpiredLater struct{ base }

func (r *ExpiredLater) Reconcile(ctx context.Context, obj *corev1.ConfigMap) (ctrl.Result, error) {
	if obj.DeletionTimestamp.IsZero() && obj.Data["expired"] != "" {
		return ctrl.Result{}, client.IgnoreNotFound(r.Delete(ctx, obj))
	}
	return ctrl.Result{}, r.release(ctx, obj)
}
