// Package shapes stores a finalizer's removal in each way.
package shapes

import (
	"context"
	"log/slog"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/util/retry"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	"example.com/fixtures/finalizererr/shapes/release"
)

const finalizer = "example.com/cleanup"

type Reconciler struct {
	client.Client
	Clients kubernetes.Interface
}

func (r *Reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	pods := r.Clients.CoreV1().Pods(req.Namespace)
	pod, err := pods.Get(ctx, req.Name, metav1.GetOptions{})
	if err != nil {
		return ctrl.Result{}, err
	}
	pod.Finalizers = nil
	_, _ = pods.Update(ctx, pod, metav1.UpdateOptions{}) // want `the error of storing the finalizer's removal is lost`
	return ctrl.Result{}, nil
}

func (r *Reconciler) Logged(ctx context.Context, pod *corev1.Pod) error {
	before := pod.DeepCopy()
	if controllerutil.RemoveFinalizer(pod, finalizer) {
		if err := r.Patch(ctx, pod, client.MergeFrom(before)); err != nil { // want `is lost`
			slog.Error("the finalizer is still set", "err", err)
		}
	}
	_ = r.Status().Update(ctx, pod)
	return nil
}

func (r *Reconciler) Filtered(ctx context.Context, pod *corev1.Pod) {
	var kept []string
	for _, name := range pod.GetFinalizers() {
		if name != finalizer {
			kept = append(kept, name)
		}
	}
	pod.SetFinalizers(kept)
	_ = r.Update(ctx, pod) // want `is lost`
}

func (r *Reconciler) Spliced(ctx context.Context, pod *corev1.Pod, i int) {
	pod.ObjectMeta.Finalizers = append(pod.ObjectMeta.Finalizers[:i], pod.ObjectMeta.Finalizers[i+1:]...)
	_ = r.Update(ctx, pod) // want `is lost`
}

func (r *Reconciler) AsSet(ctx context.Context, pod *corev1.Pod) {
	names := sets.New(pod.Finalizers...)
	names.Delete(finalizer)
	pod.Finalizers = sets.List(names)
	_ = r.Update(ctx, pod) // want `is lost`
}

func (r *Reconciler) Raw(ctx context.Context, pod *corev1.Pod) {
	_ = r.Patch(ctx, pod, client.RawPatch(types.MergePatchType, []byte(`{"metadata":{"finalizers":null}}`))) // want `is lost`
}

func (r *Reconciler) Deferred(ctx context.Context, pod *corev1.Pod) {
	defer func() {
		_ = r.Update(ctx, pod) // want `is lost`
	}()
	controllerutil.RemoveFinalizer(pod, finalizer)
}

func (r *Reconciler) Retried(ctx context.Context, pod *corev1.Pod) error {
	err := retry.RetryOnConflict(retry.DefaultRetry, func() error {
		controllerutil.RemoveFinalizer(pod, finalizer)
		return r.Update(ctx, pod) // want `is lost`
	})
	if err != nil {
		slog.Error("the finalizer is still set", "err", err)
	}
	return nil
}

func (r *Reconciler) ByHelpers(ctx context.Context, first, second, third *corev1.Pod) {
	release.Edit(first)
	_ = release.Save(ctx, r, first) // want `is lost`

	_ = release.RemoveFinalizer(ctx, r, second) // want `is lost`

	release.Edit(third)
	r.save(ctx, third)
}

func (r *Reconciler) save(ctx context.Context, pod *corev1.Pod) {
	_ = r.Update(ctx, pod) // want `is lost`
}

func (r *Reconciler) Mutated(ctx context.Context, pod *corev1.Pod) {
	_, _ = controllerutil.CreateOrPatch(ctx, r, pod, func() error { // want `is lost`
		controllerutil.RemoveFinalizer(pod, finalizer)
		return nil
	})
}
