package handled

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/tools/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/event"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/predicate"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
)

func (r *Reconciler) forget(ctx context.Context, obj client.Object) { _ = r.Delete(ctx, obj) }

func (r *Reconciler) Handlers(ctx context.Context, seen cache.Store) (handler.EventHandler, predicate.Predicate, cache.ResourceEventHandler) {
	_ = seen.Delete(&corev1.Pod{})
	mapped := handler.EnqueueRequestsFromMapFunc(func(ctx context.Context, obj client.Object) []reconcile.Request {
		r.forget(ctx, obj)
		return nil
	})
	filter := predicate.Funcs{DeleteFunc: func(e event.DeleteEvent) bool {
		_ = r.Delete(ctx, e.Object)
		return true
	}}
	return mapped, filter, cache.ResourceEventHandlerFuncs{DeleteFunc: func(obj any) {
		_ = r.Delete(ctx, obj.(client.Object))
	}}
}

// Outside reconciler code, only a controller-runtime client's deletes count.
func Uninstall(ctx context.Context, clients kubernetes.Interface) {
	_ = clients.CoreV1().Pods("default").Delete(ctx, "agent", metav1.DeleteOptions{})
}
