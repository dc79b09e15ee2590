package leases

import (
	"context"
	"errors"
	"testing"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/client/fake"
	"sigs.k8s.io/controller-runtime/pkg/client/interceptor"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
)

func reconcileWith(t *testing.T, meta metav1.ObjectMeta, failure error) error {
	lease := &corev1.ConfigMap{ObjectMeta: meta}
	c := fake.NewClientBuilder().WithObjects(lease).WithInterceptorFuncs(interceptor.Funcs{
		Update: func(context.Context, client.WithWatch, client.Object, ...client.UpdateOption) error { return failure },
	}).Build()
	_, err := (&Reconciler{c}).Reconcile(t.Context(), reconcile.Request{NamespacedName: client.ObjectKeyFromObject(lease)})
	return err
}

func TestKeepsItsOwnError(t *testing.T) {
	if err := reconcileWith(t, metav1.ObjectMeta{Name: "east"}, apierrors.NewServiceUnavailable("try later")); !errors.Is(err, errEmpty) {
		t.Fatalf("the error is %v", err)
	}
}

func TestKeepsSuccessForAnObjectThatHasGone(t *testing.T) {
	deleting := metav1.ObjectMeta{Name: "east", Finalizers: []string{finalizer}, DeletionTimestamp: new(metav1.Now())}
	if err := reconcileWith(t, deleting, apierrors.NewNotFound(corev1.Resource("configmaps"), "east")); err != nil {
		t.Fatal(err)
	}
}
