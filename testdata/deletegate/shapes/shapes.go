package shapes

import (
	"context"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
)

const name = "example.com/cleanup"

type base struct {
	client.Client
	kube kubernetes.Interface
}

func child(obj client.Object) *corev1.Secret {
	return &corev1.Secret{ObjectMeta: metav1.ObjectMeta{Namespace: obj.GetNamespace(), Name: obj.GetName() + "-token"}}
}

// NotFound becomes a quiet return.
type Quiet struct{ base }

func (r *Quiet) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	obj := &corev1.ConfigMap{}
	if err := r.Get(ctx, req.NamespacedName, obj); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	token := child(obj)
	if err := r.Get(ctx, client.ObjectKeyFromObject(token), token); err != nil { // want "if the Secret goes first"
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if obj.DeletionTimestamp.IsZero() {
		return ctrl.Result{}, nil
	}
	controllerutil.RemoveFinalizer(obj, name)
	return ctrl.Result{}, r.Update(ctx, obj)
}

// The read stands in the cleanup, and a typed client makes it.
type Inside struct{ base }

func (r *Inside) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	obj := &corev1.ConfigMap{}
	if err := r.Get(ctx, req.NamespacedName, obj); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if obj.DeletionTimestamp.IsZero() {
		return ctrl.Result{}, nil
	}
	if r.account(ctx, req.Namespace) == nil {
		return ctrl.Result{RequeueAfter: time.Minute}, nil
	}
	controllerutil.RemoveFinalizer(obj, name)
	return ctrl.Result{}, r.Update(ctx, obj)
}

func (r *base) account(ctx context.Context, namespace string) *corev1.ServiceAccount {
	found, err := r.kube.CoreV1().ServiceAccounts(namespace).Get(ctx, "agent", metav1.GetOptions{}) // want "if the ServiceAccount goes first"
	if err != nil {
		return nil
	}
	return found
}

// The error is looked at after the branch.
type Later struct{ base }

func (r *Later) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	obj := &corev1.ConfigMap{}
	if err := r.Get(ctx, req.NamespacedName, obj); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	token := child(obj)
	err := r.Get(ctx, client.ObjectKeyFromObject(token), token)
	if !obj.DeletionTimestamp.IsZero() {
		controllerutil.RemoveFinalizer(obj, name)
		return ctrl.Result{}, r.Update(ctx, obj)
	}
	return ctrl.Result{}, err
}

// What is missing is created.
type Recreated struct{ base }

func (r *Recreated) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	obj := &corev1.ConfigMap{}
	if err := r.Get(ctx, req.NamespacedName, obj); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	token := child(obj)
	if err := r.Get(ctx, client.ObjectKeyFromObject(token), token); apierrors.IsNotFound(err) {
		return ctrl.Result{}, r.Create(ctx, token)
	}
	if obj.DeletionTimestamp.IsZero() {
		return ctrl.Result{}, nil
	}
	controllerutil.RemoveFinalizer(obj, name)
	return ctrl.Result{}, r.Update(ctx, obj)
}

// A List meets no NotFound.
type Listed struct{ base }

func (r *Listed) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	obj := &corev1.ConfigMap{}
	if err := r.Get(ctx, req.NamespacedName, obj); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if err := r.List(ctx, &corev1.SecretList{}); err != nil {
		return ctrl.Result{}, err
	}
	if obj.DeletionTimestamp.IsZero() {
		return ctrl.Result{}, nil
	}
	controllerutil.RemoveFinalizer(obj, name)
	return ctrl.Result{}, r.Update(ctx, obj)
}

// The reconciler holds the Secret too.
type Guarded struct{ base }

func (r *Guarded) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	obj := &corev1.ConfigMap{}
	if err := r.Get(ctx, req.NamespacedName, obj); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	token := child(obj)
	if err := r.Get(ctx, client.ObjectKeyFromObject(token), token); err != nil {
		return ctrl.Result{}, err
	}
	if obj.DeletionTimestamp.IsZero() {
		controllerutil.AddFinalizer(token, name)
		return ctrl.Result{}, r.Update(ctx, token)
	}
	controllerutil.RemoveFinalizer(obj, name)
	return ctrl.Result{}, r.Update(ctx, obj)
}

// An earlier read lets the object go.
type Twice struct{ base }

func (r *Twice) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	obj := &corev1.ConfigMap{}
	if err := r.Get(ctx, req.NamespacedName, obj); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if obj.DeletionTimestamp.IsZero() {
		return ctrl.Result{}, nil
	}
	token := child(obj)
	if err := r.Get(ctx, client.ObjectKeyFromObject(token), token); apierrors.IsNotFound(err) {
		controllerutil.RemoveFinalizer(obj, name)
		return ctrl.Result{}, r.Update(ctx, obj)
	}
	if err := r.Get(ctx, client.ObjectKeyFromObject(token), token); err != nil {
		return ctrl.Result{}, err
	}
	controllerutil.RemoveFinalizer(obj, name)
	return ctrl.Result{}, r.Update(ctx, obj)
}
