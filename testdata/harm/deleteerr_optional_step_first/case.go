// An optional tidy-up comes ahead of the real work: returning its error stops that work wherever the delete is forbidden.
package agents

import (
	"context"
	"errors"

	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
	logf "sigs.k8s.io/controller-runtime/pkg/log"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
)

type Reconciler struct{ client.Client }

func (r *Reconciler) Reconcile(ctx context.Context, req reconcile.Request) (reconcile.Result, error) {
	if err := r.prepare(ctx, req.Name); err != nil {
		return reconcile.Result{}, err
	}
	account := &corev1.ServiceAccount{ObjectMeta: metav1.ObjectMeta{Namespace: req.Namespace, Name: req.Name}}
	return reconcile.Result{}, client.IgnoreAlreadyExists(r.Create(ctx, account))
}

func (r *Reconciler) prepare(ctx context.Context, name string) error {
	if name == "default" {
		return reconcile.TerminalError(errors.New("the name is reserved"))
	}
	// Releases before 2.0 made a cluster role. Namespaced installs may not touch it, and it does no harm.
	old := &rbacv1.ClusterRole{ObjectMeta: metav1.ObjectMeta{Name: "agent-" + name}}
	if err := r.Delete(ctx, old); err != nil { // want "do the remaining work" nofix:"may be optional"
		logf.FromContext(ctx).V(1).Info("leaving the old role", "reason", err)
	}
	return nil
}
