package shapes

import (
	"context"
	"errors"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/klog/v2"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	"example.com/fixtures/lookuperr/shapes/find"
)

const name = "example.com/cleanup"

type base struct {
	client.Client
	failed bool
}

func child(obj client.Object) *corev1.Secret {
	return &corev1.Secret{ObjectMeta: metav1.ObjectMeta{Namespace: obj.GetNamespace(), Name: obj.GetName() + "-token"}}
}

// The failure is logged and passed over.
type Logged struct{ base }

func (r *Logged) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	obj := &corev1.ConfigMap{}
	if err := r.Get(ctx, req.NamespacedName, obj); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if obj.DeletionTimestamp.IsZero() {
		return ctrl.Result{}, nil
	}
	token := child(obj)
	if err := r.Get(ctx, client.ObjectKeyFromObject(token), token); err != nil { // want "the delete is skipped"
		klog.ErrorS(err, "no token")
	} else if err := r.Delete(ctx, token); client.IgnoreNotFound(err) != nil {
		return ctrl.Result{}, err
	}
	controllerutil.RemoveFinalizer(obj, name)
	return ctrl.Result{}, r.Update(ctx, obj)
}

// A helper answers nil for every error.
type Nil struct{ base }

func (r *Nil) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	obj := &corev1.ConfigMap{}
	if err := r.Get(ctx, req.NamespacedName, obj); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if obj.DeletionTimestamp.IsZero() {
		return ctrl.Result{}, nil
	}
	if token := find.Secret(ctx, r.Client, req.NamespacedName); token != nil { // want `origin: \S+ find.go:\d+` nofix:"another package"
		if err := client.IgnoreNotFound(r.Delete(ctx, token)); err != nil {
			return ctrl.Result{}, err
		}
	}
	controllerutil.RemoveFinalizer(obj, name)
	return ctrl.Result{}, r.Update(ctx, obj)
}

// A failed List passes for empty.
type Empty struct{ base }

func (r *Empty) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	obj := &corev1.ConfigMap{}
	if err := r.Get(ctx, req.NamespacedName, obj); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if obj.DeletionTimestamp.IsZero() {
		return ctrl.Result{}, nil
	}
	var users corev1.PodList
	if err := r.List(ctx, &users); err != nil { // want "the wait is skipped"
		klog.ErrorS(err, "no pods")
	}
	if len(users.Items) > 0 {
		return ctrl.Result{RequeueAfter: time.Minute}, nil
	}
	controllerutil.RemoveFinalizer(obj, name)
	return ctrl.Result{}, r.Update(ctx, obj)
}

// The failure is returned later.
type Gathered struct{ base }

func (r *Gathered) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	obj := &corev1.ConfigMap{}
	if err := r.Get(ctx, req.NamespacedName, obj); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if obj.DeletionTimestamp.IsZero() {
		return ctrl.Result{}, nil
	}
	var failures []error
	token := child(obj)
	if err := r.Get(ctx, client.ObjectKeyFromObject(token), token); err == nil {
		failures = append(failures, client.IgnoreNotFound(r.Delete(ctx, token)))
	} else if !apierrors.IsNotFound(err) {
		failures = append(failures, err)
	}
	if err := errors.Join(failures...); err != nil {
		return ctrl.Result{}, err
	}
	controllerutil.RemoveFinalizer(obj, name)
	return ctrl.Result{}, r.Update(ctx, obj)
}

// A count keeps the finalizer.
type Counted struct{ base }

func (r *Counted) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	obj := &corev1.ConfigMap{}
	if err := r.Get(ctx, req.NamespacedName, obj); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if obj.DeletionTimestamp.IsZero() {
		return ctrl.Result{}, nil
	}
	left := 0
	token := child(obj)
	if err := r.Get(ctx, client.ObjectKeyFromObject(token), token); client.IgnoreNotFound(err) != nil {
		left++
	} else if err == nil {
		if err := client.IgnoreNotFound(r.Delete(ctx, token)); err != nil {
			return ctrl.Result{}, err
		}
	}
	if left > 0 {
		return ctrl.Result{RequeueAfter: time.Minute}, nil
	}
	controllerutil.RemoveFinalizer(obj, name)
	return ctrl.Result{}, r.Update(ctx, obj)
}

// A field does.
type Field struct{ base }

func (r *Field) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	obj := &corev1.ConfigMap{}
	if err := r.Get(ctx, req.NamespacedName, obj); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if obj.DeletionTimestamp.IsZero() {
		return ctrl.Result{}, nil
	}
	token := child(obj)
	if err := r.Get(ctx, client.ObjectKeyFromObject(token), token); client.IgnoreNotFound(err) != nil {
		r.failed = true
	} else if err == nil {
		if err := client.IgnoreNotFound(r.Delete(ctx, token)); err != nil {
			return ctrl.Result{}, err
		}
	}
	if r.failed {
		return ctrl.Result{RequeueAfter: time.Minute}, nil
	}
	controllerutil.RemoveFinalizer(obj, name)
	return ctrl.Result{}, r.Update(ctx, obj)
}

// Some errors mean that there is nothing to do.
type SingledOut struct{ base }

func (r *SingledOut) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	obj := &corev1.ConfigMap{}
	if err := r.Get(ctx, req.NamespacedName, obj); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if obj.DeletionTimestamp.IsZero() {
		return ctrl.Result{}, nil
	}
	token := child(obj)
	switch err := r.Get(ctx, client.ObjectKeyFromObject(token), token); {
	case apierrors.IsNotFound(err), apierrors.IsForbidden(err), meta.IsNoMatchError(err):
	case err != nil && strings.Contains(err.Error(), "no such host"):
	case err != nil:
		return ctrl.Result{}, err
	default:
		if err := client.IgnoreNotFound(r.Delete(ctx, token)); err != nil {
			return ctrl.Result{}, err
		}
	}
	controllerutil.RemoveFinalizer(obj, name)
	return ctrl.Result{}, r.Update(ctx, obj)
}

// It is given up on purpose.
type Deadline struct{ base }

func (r *Deadline) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	obj := &corev1.ConfigMap{}
	if err := r.Get(ctx, req.NamespacedName, obj); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if obj.DeletionTimestamp.IsZero() {
		return ctrl.Result{}, nil
	}
	token := child(obj)
	if err := r.Get(ctx, client.ObjectKeyFromObject(token), token); err == nil {
		if err := client.IgnoreNotFound(r.Delete(ctx, token)); err != nil {
			return ctrl.Result{}, err
		}
	} else if !apierrors.IsNotFound(err) && time.Since(obj.DeletionTimestamp.Time) < time.Hour {
		return ctrl.Result{}, err
	}
	controllerutil.RemoveFinalizer(obj, name)
	return ctrl.Result{}, r.Update(ctx, obj)
}

// The delete runs anyway.
type Anyway struct{ base }

func (r *Anyway) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	obj := &corev1.ConfigMap{}
	if err := r.Get(ctx, req.NamespacedName, obj); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if obj.DeletionTimestamp.IsZero() {
		return ctrl.Result{}, nil
	}
	token := child(obj)
	if err := r.Get(ctx, client.ObjectKeyFromObject(token), token); err != nil {
		klog.ErrorS(err, "no token")
	}
	if err := client.IgnoreNotFound(r.Delete(ctx, token)); err != nil {
		return ctrl.Result{}, err
	}
	controllerutil.RemoveFinalizer(obj, name)
	return ctrl.Result{}, r.Update(ctx, obj)
}

// The steps run from a table, and the objects go through a map.
type Table struct{ base }

func (r *Table) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	obj := &corev1.ConfigMap{}
	if err := r.Get(ctx, req.NamespacedName, obj); err != nil || obj.DeletionTimestamp.IsZero() {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	for _, step := range []func(context.Context, *corev1.ConfigMap) error{r.retire, r.release} {
		if err := step(ctx, obj); err != nil {
			return ctrl.Result{}, err
		}
	}
	return ctrl.Result{}, nil
}

func (r *Table) retire(ctx context.Context, obj *corev1.ConfigMap) error {
	nodes := map[string]*corev1.Node{}
	for member := range obj.Data {
		node := &corev1.Node{}
		if err := r.Get(ctx, client.ObjectKey{Name: member}, node); err != nil { // want "the delete is skipped"
			continue
		}
		nodes[node.Spec.ProviderID] = node
	}
	for _, node := range nodes {
		if err := r.Delete(ctx, node); client.IgnoreNotFound(err) != nil {
			return err
		}
	}
	return nil
}

func (r *Table) release(ctx context.Context, obj *corev1.ConfigMap) error {
	controllerutil.RemoveFinalizer(obj, name)
	return r.Update(ctx, obj)
}
