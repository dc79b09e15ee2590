// The finalizer goes in a defer whatever is returned, so an early return only skips the second delete for good.
package sites

import (
	"context"
	"errors"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
	logf "sigs.k8s.io/controller-runtime/pkg/log"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
)

const finalizer = "example.com/site"

type Reconciler struct{ client.Client }

func (r *Reconciler) Reconcile(ctx context.Context, req reconcile.Request) (_ reconcile.Result, reterr error) {
	var site corev1.ConfigMap
	if err := r.Get(ctx, req.NamespacedName, &site); err != nil || site.DeletionTimestamp.IsZero() {
		return reconcile.Result{}, client.IgnoreNotFound(err)
	}
	defer func() {
		controllerutil.RemoveFinalizer(&site, finalizer)
		reterr = errors.Join(reterr, r.Update(ctx, &site))
	}()
	meta := metav1.ObjectMeta{Namespace: "edge", Name: site.Name}
	if err := r.Delete(ctx, &corev1.Service{ObjectMeta: meta}); err != nil { // want "keep the finalizer" nofix:"removed even after the error"
		logf.FromContext(ctx).Error(err, "the site's service remains")
	}
	return reconcile.Result{}, client.IgnoreNotFound(r.Delete(ctx, &corev1.Secret{ObjectMeta: meta}))
}
