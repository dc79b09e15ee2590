// The bool result means "being deleted": a return with false sends the caller on to create the child again.
package tenants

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

const finalizer = "example.com/tenant"

type Reconciler struct{ client.Client }

func (r *Reconciler) Reconcile(ctx context.Context, req reconcile.Request) (reconcile.Result, error) {
	var tenant corev1.ConfigMap
	if err := r.Get(ctx, req.NamespacedName, &tenant); err != nil {
		return reconcile.Result{}, client.IgnoreNotFound(err)
	}
	handled, err := r.handleDeletion(ctx, &tenant)
	if !handled {
		account := &corev1.ServiceAccount{ObjectMeta: childOf(&tenant)}
		err = errors.Join(err, client.IgnoreAlreadyExists(r.Create(ctx, account)))
	}
	return reconcile.Result{}, err
}

func (r *Reconciler) handleDeletion(ctx context.Context, tenant *corev1.ConfigMap) (bool, error) {
	if tenant.DeletionTimestamp.IsZero() {
		return false, nil
	}
	if err := r.Delete(ctx, &corev1.ServiceAccount{ObjectMeta: childOf(tenant)}); client.IgnoreNotFound(err) != nil {
		return true, err
	}
	if err := r.Delete(ctx, &corev1.Secret{ObjectMeta: childOf(tenant)}); err != nil { // want "the object leaks" nofix:"other results"
		logf.FromContext(ctx).Error(err, "the tenant's token remains")
	}
	controllerutil.RemoveFinalizer(tenant, finalizer)
	return true, r.Update(ctx, tenant)
}

func childOf(tenant client.Object) metav1.ObjectMeta {
	return metav1.ObjectMeta{Namespace: tenant.GetNamespace(), Name: tenant.GetName()}
}
