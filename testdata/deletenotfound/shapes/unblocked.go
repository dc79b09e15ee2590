package shapes

import (
	"context"
	"errors"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fixtures/deletenotfound/shapes/children"
)

func (r *Reconciler) Read(ctx context.Context, parent *corev1.Pod) error {
	child := children.Mirror(parent.Name)
	if err := r.Get(ctx, client.ObjectKeyFromObject(child), child); err == nil {
		if err := children.Drop(ctx, r, child); err != nil {
			return err
		}
	}
	return r.release(ctx, parent)
}

func (r *Reconciler) Listed(ctx context.Context, parent *corev1.Pod) error {
	secrets := r.Clients.CoreV1().Secrets("")
	list, err := secrets.List(ctx, metav1.ListOptions{})
	if err != nil {
		return err
	}
	for _, child := range list.Items {
		if err := secrets.Delete(ctx, child.Name, metav1.DeleteOptions{}); err != nil {
			return err
		}
		if err := r.Delete(ctx, &child); err != nil {
			return err
		}
	}
	return r.release(ctx, parent)
}

func (r *Reconciler) Checked(ctx context.Context, parent *corev1.Pod) error {
	if _, err := r.Secrets.Secrets("mirrors").Get(parent.Name); !apierrors.IsNotFound(err) {
		if err := r.Delete(ctx, children.Mirror(parent.Name)); err != nil {
			return err
		}
	}
	return r.release(ctx, parent)
}

func (r *Reconciler) UnknownOrigin(ctx context.Context, parent *corev1.Pod, child *corev1.Secret) error {
	if err := errors.Join(r.Delete(ctx, r.current), r.Delete(ctx, child)); err != nil {
		return err
	}
	return r.release(ctx, parent)
}

func ignoreGone(err error) error {
	if apierrors.IsNotFound(err) || apierrors.IsGone(err) {
		return nil
	}
	return err
}

func (r *Reconciler) Ignored(ctx context.Context, parent *corev1.Pod) error {
	if err := ignoreGone(r.Delete(ctx, &corev1.Secret{})); err != nil {
		return err
	}
	if err := children.Drop(ctx, r, &corev1.Secret{}); client.IgnoreNotFound(err) != nil {
		return err
	}
	if err := r.DeleteAllOf(ctx, &corev1.Secret{}); err != nil {
		return err
	}
	return r.release(ctx, parent)
}

func (r *Reconciler) NoFinalizer(ctx context.Context) error { return r.Delete(ctx, &corev1.Secret{}) }
