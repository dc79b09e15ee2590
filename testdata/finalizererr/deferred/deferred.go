package deferred

import (
	"context"
	"log/slog"

	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
	"sigs.k8s.io/controller-runtime/pkg/manager"
)

const finalizer = "example.com/cleanup"

type Steps struct{ client.Client }

func (r *Steps) Named(ctx context.Context, pod *corev1.Pod) (_ ctrl.Result, failure error) {
	defer func() {
		if err := r.Update(ctx, pod); err != nil { // want "assign it to the function's error result"
			slog.Error("not stored", "error", err)
		}
	}()
	controllerutil.RemoveFinalizer(pod, finalizer)
	return ctrl.Result{}, nil
}

func (r *Steps) Unnamed(ctx context.Context, pod *corev1.Pod) (ctrl.Result, error) {
	reterr := "a name that is taken"
	defer func() {
		err := r.Update(ctx, pod) // want "is lost"
		if err != nil {
			slog.Error(reterr, "error", err)
		}
	}()
	controllerutil.RemoveFinalizer(pod, finalizer)
	return ctrl.Result{}, nil
}

func (r *Steps) Alone(ctx context.Context, pod *corev1.Pod) error {
	defer func() {
		if err := client.IgnoreNotFound(r.Update(ctx, pod)); err != nil { // want "is lost"
			slog.Error("not stored", "error", err)
		}
	}()
	controllerutil.RemoveFinalizer(pod, finalizer)
	return nil
}

func (r *Steps) Hidden(ctx context.Context, pod *corev1.Pod) (err error) {
	defer func() {
		if err := r.Update(ctx, pod); err != nil { // want "is lost" nofix:"hides the function's error result"
			slog.Error("not stored", "error", err)
		}
	}()
	controllerutil.RemoveFinalizer(pod, finalizer)
	return nil
}

func (r *Steps) TwoArms(ctx context.Context, pod *corev1.Pod) error {
	defer func() {
		if err := r.Update(ctx, pod); err != nil { // want "is lost" nofix:"shape"
			slog.Error("not stored", "error", err)
		} else {
			slog.Info("stored")
		}
	}()
	controllerutil.RemoveFinalizer(pod, finalizer)
	return nil
}

type Sweeper struct {
	client.Client
	pod *corev1.Pod
}

var _ manager.Runnable = (*Sweeper)(nil)

func (s *Sweeper) Start(ctx context.Context) error {
	pod := s.pod
	defer func() {
		if err := s.Update(ctx, pod); err != nil { // want "would end the manager" nofix:"end the manager"
			slog.Error("not stored", "error", err)
		}
	}()
	controllerutil.RemoveFinalizer(pod, finalizer)
	return nil
}

// A live object that has nothing to clean up drops the finalizer early. If that fails, its deletion still ends.
type Early struct{ client.Client }

func (r *Early) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	pod := &corev1.Pod{}
	if err := r.Get(ctx, req.NamespacedName, pod); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if !pod.DeletionTimestamp.IsZero() {
		return ctrl.Result{}, r.release(ctx, pod)
	}
	defer func() {
		if pod.Spec.NodeName == "" {
			if err := r.release(ctx, pod); err != nil {
				slog.Error("not stored", "error", err)
			}
		}
	}()
	return ctrl.Result{}, nil
}

func (r *Early) release(ctx context.Context, pod *corev1.Pod) error {
	controllerutil.RemoveFinalizer(pod, finalizer)
	return r.Update(ctx, pod)
}
