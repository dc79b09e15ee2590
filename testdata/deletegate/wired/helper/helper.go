// Package helper is put in the reconciler's interface by a program that neither package sees.
package helper

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
)

type Token string

type Helper struct{ Client client.Client }

func (h *Helper) LogIn(ctx context.Context, obj client.Object) (Token, error) {
	var secret corev1.Secret
	if err := h.Client.Get(ctx, client.ObjectKey{Namespace: obj.GetNamespace(), Name: "token"}, &secret); err != nil {
		return "", err
	}
	return Token(secret.Data["token"]), nil
}

func (h *Helper) Finish(ctx context.Context, obj client.Object) error {
	if obj.GetDeletionTimestamp().IsZero() {
		return nil
	}
	controllerutil.RemoveFinalizer(obj, "example.com/wired")
	return h.Client.Update(ctx, obj)
}
