// Package helpers loses the errors of helpers and of an outside SDK.
package helpers

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/tools/cache"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fixtures/deleteerr/helpers/children"
	"example.com/fixtures/deleteerr/helpers/cloud"
)

type Reconciler struct {
	client.Client
	Clients kubernetes.Interface
	Cloud   cloud.API
	Seen    cache.Store
}

func (r *Reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	pod := &corev1.Pod{}
	_ = children.Flatten(ctx, r, pod) // want `is lost.*at the request itself` nofix:"arrives here as another error"

	_ = children.Ensure(ctx, r, pod, false) // want `is lost`

	_ = children.Ensure(ctx, r, pod, true)
	_ = children.Ensure(ctx, r, pod, req.Name != "")
	_ = children.Sync(ctx, r, pod)
	children.MarkForDeletion(pod)
	_ = children.Sync(ctx, r, pod) // want `is lost`

	children.Sweep(ctx, r.Clients) // want `Sweep drops the error of a delete` nofix:"another package"

	_ = r.Cloud.DestroyBucket(ctx, req.Name) // no finalizer is removed behind it
	_ = r.Cloud.Revoke(ctx, req.Name)
	_ = r.Cloud.Purge(ctx, req.Name) // want `is lost.*nothing to delete` nofix:"outside SDK"
	return ctrl.Result{}, nil
}

func (r *Reconciler) Withdraw(ctx context.Context, pod *corev1.Pod) error {
	if err := children.Withdraw(ctx, r, pod); err != nil { // want `the error of this delete is lost`
		children.Report(err)
	}
	return nil
}

func (r *Reconciler) Finish(ctx context.Context, parent *corev1.Pod) error {
	if err := r.Cloud.DestroyBucket(ctx, parent.Name); err != nil { // want `the object leaks`
		children.Report(err)
	}
	r.dropKeys(ctx)
	_ = r.teardown(ctx) // want `the object leaks`

	_, _ = r.Cloud.IsDeleted(ctx)
	_ = r.Seen.Delete(parent)
	children.Release(parent)
	return r.Update(ctx, parent)
}

func (r *Reconciler) dropKeys(ctx context.Context) {
	_, _ = r.Cloud.CleanUpKeys(ctx) // want `the object leaks`
}

func (r *Reconciler) teardown(ctx context.Context) error { return r.Cloud.DestroyBucket(ctx, "logs") }

func ThroughInterface(ctx context.Context, pods children.Remover) {
	_ = pods.Drop(ctx, &corev1.Pod{}) // want `is lost`
}

func (r *Reconciler) ensure(ctx context.Context, wanted bool) error {
	return children.Ensure(ctx, r, &corev1.Pod{}, wanted)
}

func (r *Reconciler) Forwarded(ctx context.Context) {
	_ = r.ensure(ctx, true)
	_ = r.ensure(ctx, false) // want `is lost`
}
