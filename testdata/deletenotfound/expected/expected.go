// Package expected has deletes whose NotFound other code may look for.
package expected

import (
	"context"
	"strings"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
)

type Reconciler struct{ client.Client }

func (r *Reconciler) release(ctx context.Context, parent client.Object) error {
	controllerutil.RemoveFinalizer(parent, "example.com/cleanup")
	return r.Update(ctx, parent)
}

func (r *Reconciler) byText(ctx context.Context) error {
	return r.Delete(ctx, &corev1.Secret{}) // want "NotFound" nofix:"tests this error"
}

func (r *Reconciler) Drained(ctx context.Context) bool {
	err := r.byText(ctx)
	return err != nil && strings.Contains(err.Error(), "not found")
}

func (r *Reconciler) byKind(ctx context.Context) error {
	return r.Delete(ctx, &corev1.Service{}) // want "NotFound" nofix:"tests this error"
}

func (r *Reconciler) Gone(ctx context.Context) bool { return apierrors.IsNotFound(r.byKind(ctx)) }

func (r *Reconciler) Exported(ctx context.Context) error {
	return r.Delete(ctx, &corev1.ConfigMap{}) // want "NotFound" nofix:"another package"
}

func (r *Reconciler) Finish(ctx context.Context, parent *corev1.Pod) error {
	if err := r.byText(ctx); err != nil {
		return err
	}
	if err := r.byKind(ctx); err != nil {
		return err
	}
	if err := r.Exported(ctx); err != nil {
		return err
	}
	if err := r.Delete(ctx, &corev1.Pod{}, client.DryRunAll); err != nil {
		return err
	}
	return r.release(ctx, parent)
}
