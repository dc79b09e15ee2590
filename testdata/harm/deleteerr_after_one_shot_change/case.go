// The request is cleared before the delete, so a retry never comes back: an early return only loses the steps behind it.
package rotation

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
	logf "sigs.k8s.io/controller-runtime/pkg/log"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
)

const requested = "example.com/rotate"

type Reconciler struct{ client.Client }

func (r *Reconciler) Reconcile(ctx context.Context, req reconcile.Request) (reconcile.Result, error) {
	var app corev1.ConfigMap
	if err := r.Get(ctx, req.NamespacedName, &app); err != nil {
		return reconcile.Result{}, client.IgnoreNotFound(err)
	}
	next, ok := app.Annotations[requested]
	if !ok {
		return reconcile.Result{}, nil
	}
	previous := app.Data["secret"]
	delete(app.Annotations, requested)
	app.Data["secret"] = next
	if err := r.Update(ctx, &app); err != nil {
		return reconcile.Result{}, err
	}
	if err := r.Delete(ctx, secret(app.Namespace, previous)); err != nil { // want "do the remaining work.*and see that the retry comes back" nofix:"may not come back"
		logf.FromContext(ctx).Error(err, "the previous secret remains")
	}
	return reconcile.Result{}, r.Create(ctx, secret(app.Namespace, next))
}

func secret(namespace, name string) *corev1.Secret {
	return &corev1.Secret{ObjectMeta: metav1.ObjectMeta{Namespace: namespace, Name: name}}
}
