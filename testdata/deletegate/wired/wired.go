package wired

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fixtures/deletegate/wired/helper"
)

type Helper interface {
	LogIn(ctx context.Context, obj client.Object) (helper.Token, error)
	Finish(ctx context.Context, obj client.Object) error
}

type Reconciler struct {
	client.Client
	Helper Helper
}

func (r *Reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	var obj corev1.ConfigMap
	if err := r.Get(ctx, req.NamespacedName, &obj); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if _, err := r.Helper.LogIn(ctx, &obj); err != nil { // want "if the Secret goes first"
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, r.Helper.Finish(ctx, &obj)
}
