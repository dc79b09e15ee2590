package givenup

import (
	"context"
	"encoding/json"
	"errors"

	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
)

type base struct{ client.Client }

func (b base) release(ctx context.Context, obj client.Object) error {
	controllerutil.RemoveFinalizer(obj, "example.com/service")
	return b.Update(ctx, obj)
}

// A failure is passed over only if nothing was ever made.
type NeverMade struct{ base }

func (r *NeverMade) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	obj := &corev1.Service{}
	if err := r.Get(ctx, req.NamespacedName, obj); err != nil || obj.DeletionTimestamp.IsZero() {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if err := r.cleanUp(ctx, req); err != nil && obj.Spec.ClusterIP != "" {
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, r.release(ctx, obj)
}

func (b base) cleanUp(ctx context.Context, req ctrl.Request) error {
	var child corev1.Secret
	if err := b.Get(ctx, req.NamespacedName, &child); err != nil {
		return client.IgnoreNotFound(err)
	}
	return b.Delete(ctx, &child)
}

// Each finalizer stays if its own cleanup fails.
type Each struct{ base }

func (r *Each) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	obj := &corev1.Service{}
	if err := r.Get(ctx, req.NamespacedName, obj); err != nil || obj.DeletionTimestamp.IsZero() {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	var kept []string
	for _, name := range obj.Finalizers {
		if err := r.cleanUp(ctx, req); err != nil {
			kept = append(kept, name)
		}
	}
	obj.Finalizers = kept
	return ctrl.Result{}, r.Update(ctx, obj)
}

// What was made is decoded from an annotation, and the cleanup runs in a callback.
type Recorded struct{ base }

type record struct{ Name string }

func recordOf(obj *corev1.Service) (*record, error) {
	var made *record
	if text, ok := obj.Annotations["example.com/made"]; ok {
		if err := json.Unmarshal([]byte(text), &made); err != nil {
			return nil, err
		}
	}
	return made, nil
}

func (r *Recorded) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	obj := &corev1.Service{}
	if err := r.Get(ctx, req.NamespacedName, obj); err != nil || obj.DeletionTimestamp.IsZero() {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	made, err := recordOf(obj)
	if err != nil {
		ctrl.LoggerFrom(ctx).Error(err, "the record is damaged")
	}
	err = r.withLogin(ctx, req, func() error {
		if made == nil {
			return nil
		}
		return r.Delete(ctx, &corev1.Pod{})
	})
	if err != nil && made == nil {
		ctrl.LoggerFrom(ctx).Info("nothing was made")
	} else if err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, r.release(ctx, obj)
}

func (b base) withLogin(ctx context.Context, req ctrl.Request, do func() error) error {
	var login corev1.Secret
	if err := b.Get(ctx, req.NamespacedName, &login); err != nil {
		return err
	}
	if len(login.Data) == 0 {
		return errors.New("the login is empty")
	}
	return do()
}
