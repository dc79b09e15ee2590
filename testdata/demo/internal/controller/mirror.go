// Package controller keeps copies of annotated Secrets in an edge cluster.
package controller

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
)

// mirrored is both the annotation that asks for a copy and the finalizer that guards it.
const mirrored = "example.com/mirrored"

// MirrorReconciler copies Secrets to the edge cluster of their namespace.
type MirrorReconciler struct {
	client.Client
	EdgeSecret string
}

// SetupWithManager registers the controller.
func (r *MirrorReconciler) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&corev1.Secret{}).Complete(r)
}

// Reconcile writes or removes one Secret's copy.
func (r *MirrorReconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	var secret corev1.Secret
	if err := r.Get(ctx, req.NamespacedName, &secret); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if !metav1.HasAnnotation(secret.ObjectMeta, mirrored) {
		return ctrl.Result{}, nil
	}
	edge, err := r.edgeClient(ctx, secret.Namespace)
	if err != nil {
		return ctrl.Result{}, err
	}
	replica := &corev1.Secret{ObjectMeta: metav1.ObjectMeta{Namespace: secret.Namespace, Name: secret.Name}}

	if !secret.DeletionTimestamp.IsZero() {
		if err := edge.Delete(ctx, replica); err != nil {
			ctrl.LoggerFrom(ctx).Error(err, "cannot delete the copy")
		}
		controllerutil.RemoveFinalizer(&secret, mirrored)
		return ctrl.Result{}, r.Update(ctx, &secret)
	}

	if controllerutil.AddFinalizer(&secret, mirrored) {
		return ctrl.Result{}, r.Update(ctx, &secret)
	}
	_, err = controllerutil.CreateOrUpdate(ctx, edge, replica, func() error {
		replica.Data = secret.Data
		return nil
	})
	return ctrl.Result{}, err
}
