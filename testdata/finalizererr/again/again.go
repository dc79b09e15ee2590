// Package again has more to do behind the write of a finalizer's removal.
package again

import (
	"context"
	"errors"
	"fmt"
	"log/slog"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
)

const finalizer = "example.com/cleanup"

type Reconciler struct{ client.Client }

func (r *Reconciler) DeferredPatch(ctx context.Context, pod *corev1.Pod) (err error) {
	before := client.MergeFrom(pod.DeepCopy())
	defer func() { err = errors.Join(err, r.Patch(ctx, pod, before)) }()
	controllerutil.RemoveFinalizer(pod, finalizer)
	_ = r.Update(ctx, pod)
	return nil
}

func (r *Reconciler) try(ctx context.Context, pod *corev1.Pod) {
	controllerutil.RemoveFinalizer(pod, finalizer)
	_ = r.Update(ctx, pod)
}

func (r *Reconciler) CallerStores(ctx context.Context, pod *corev1.Pod) error {
	r.try(ctx, pod)
	return r.Update(ctx, pod)
}

func (r *Reconciler) BothLost(ctx context.Context, pod *corev1.Pod) {
	controllerutil.RemoveFinalizer(pod, finalizer)
	_ = r.Update(ctx, pod) // want "is lost"

	_ = r.Update(ctx, pod)
}

func (r *Reconciler) OnlyAfterSuccess(ctx context.Context, pod *corev1.Pod) error {
	controllerutil.RemoveFinalizer(pod, finalizer)
	if err := r.Update(ctx, pod); err != nil { // want "is lost"
		slog.Error("the finalizer is still set", "err", err)
		return nil
	}
	return r.Update(ctx, pod)
}

func (r *Reconciler) EachChild(ctx context.Context, pods []corev1.Pod) error {
	for i := range pods {
		controllerutil.RemoveFinalizer(&pods[i], finalizer)
		if err := r.Update(ctx, &pods[i]); err != nil { // want "go on with the loop"
			slog.Error("the finalizer is still set", "err", err)
		}
	}
	return nil
}

func (r *Reconciler) OldNameAheadOfTheWork(ctx context.Context, pod *corev1.Pod) error {
	if controllerutil.RemoveFinalizer(pod, "example.com/old") {
		_ = r.Update(ctx, pod) // want "is lost" nofix:"may be optional"
	}
	return r.Create(ctx, &corev1.Secret{})
}

func patchAt(i int) client.Patch {
	return client.RawPatch(types.JSONPatchType, fmt.Appendf(nil, `[{"op":"remove","path":"/metadata/finalizers/%d"}]`, i))
}

func (r *Reconciler) PatchFromAHelper(ctx context.Context, pod *corev1.Pod) {
	_ = r.Patch(ctx, pod, patchAt(0)) // want "is lost"
}
