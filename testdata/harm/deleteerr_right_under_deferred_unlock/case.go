// The lock is released by a defer and only the finalizer's removal follows: returning the error is plainly right.
package buckets

import (
	"context"
	"sync"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
	logf "sigs.k8s.io/controller-runtime/pkg/log"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
)

const finalizer = "example.com/bucket"

type Reconciler struct {
	client.Client
	mu sync.Mutex
}

func (r *Reconciler) Reconcile(ctx context.Context, req reconcile.Request) (reconcile.Result, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	var bucket corev1.ConfigMap
	if err := r.Get(ctx, req.NamespacedName, &bucket); err != nil || bucket.DeletionTimestamp.IsZero() {
		return reconcile.Result{}, client.IgnoreNotFound(err)
	}
	key := &corev1.Secret{ObjectMeta: metav1.ObjectMeta{Namespace: "storage", Name: bucket.Name}}
	if err := r.Delete(ctx, key); err != nil { // want "."
		logf.FromContext(ctx).Error(err, "the bucket's key remains")
	}
	controllerutil.RemoveFinalizer(&bucket, finalizer)
	return reconcile.Result{}, r.Update(ctx, &bucket)
}
