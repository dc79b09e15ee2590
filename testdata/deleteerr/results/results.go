// The function that loses the error has no result.
package results

import (
	"context"
	"log"
	"sync"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
)

type Reconciler struct {
	client.Client
	mu sync.Mutex
}

func (r *Reconciler) release(ctx context.Context, svc *corev1.Service) error {
	controllerutil.RemoveFinalizer(svc, "example.com/results")
	return r.Update(ctx, svc)
}

func (r *Reconciler) ReconcileTwo(ctx context.Context, svc *corev1.Service) error {
	r.dropBoth(ctx, svc.Name)
	return r.release(ctx, svc)
}

func (r *Reconciler) dropBoth(ctx context.Context, name string) {
	if name == "" {
		return
	}
	if err := r.Delete(ctx, &corev1.Secret{}); client.IgnoreNotFound(err) != nil { // want "pass it up"
		log.Print(err)
	}
	if err := r.Delete(ctx, &corev1.ConfigMap{}); err != nil { // want "pass it up"
		log.Print(err)
	}
}

func (r *Reconciler) ReconcileEach(ctx context.Context, svc *corev1.Service, pods []*corev1.Pod) error {
	for _, pod := range pods {
		r.dropPod(ctx, pod)
	}
	return r.release(ctx, svc)
}

func (r *Reconciler) dropPod(ctx context.Context, pod *corev1.Pod) {
	if err := r.Delete(ctx, pod); err != nil { // want "pass it up"
		log.Print(err)
		return
	}
	log.Print("deleted")
}

func (r *Reconciler) ReconcileLocked(ctx context.Context, svc *corev1.Service) error {
	r.dropLocked(ctx)
	return r.release(ctx, svc)
}

func (r *Reconciler) dropLocked(ctx context.Context) {
	r.mu.Lock()
	_ = r.Delete(ctx, &corev1.Secret{}) // want "pass it up"
	r.mu.Unlock()
}

// The create must not wait for an optional delete.
func (r *Reconciler) ReconcileThenCreate(ctx context.Context, svc *corev1.Service) error {
	r.dropLegacy(ctx)
	if svc.DeletionTimestamp != nil {
		return r.release(ctx, svc)
	}
	return r.Create(ctx, svc)
}

func (r *Reconciler) dropLegacy(ctx context.Context) {
	_ = r.Delete(ctx, &corev1.Secret{}) // want "pass it up" nofix:"a caller could not return one"
}

// Its type is fixed by a use as a value.
func (r *Reconciler) ReconcileByValue(ctx context.Context, svc *corev1.Service, later func(func(context.Context))) error {
	r.dropShared(ctx)
	later(r.dropShared)
	return r.release(ctx, svc)
}

func (r *Reconciler) dropShared(ctx context.Context) {
	_ = r.Delete(ctx, &corev1.Secret{}) // want "pass it up so that the reconcile fails, unless" nofix:"returns no error$"
}
