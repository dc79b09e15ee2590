package handled

import (
	"context"
	"errors"
	"log/slog"
	"maps"
	"os"
	"sync"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	utilerrors "k8s.io/apimachinery/pkg/util/errors"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/util/workqueue"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
)

func (r *Reconciler) Fresh(ctx context.Context, pod *corev1.Pod) error {
	if err := r.Delete(ctx, pod); err != nil {
		logError(ctx, err)
		return errors.New("the pod remains")
	}
	return nil
}

func (r *Reconciler) Named(ctx context.Context, pod *corev1.Pod) (err error) {
	defer slog.Info("done")
	if err = r.Delete(ctx, pod); err != nil {
		logError(ctx, err)
	}
	return
}

func (r *Reconciler) Last(ctx context.Context, pods []corev1.Pod) error {
	var last error
	for i := range pods {
		if err := r.Delete(ctx, &pods[i]); err != nil {
			last = err
		}
	}
	return last
}

func (r *Reconciler) EitherBranch(ctx context.Context, pods []corev1.Pod) error {
	for i := range pods {
		var err error
		if pods[i].Spec.NodeName == "" {
			err = r.Delete(ctx, &pods[i])
		} else {
			err = r.Update(ctx, &pods[i])
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (r *Reconciler) Parallel(ctx context.Context, pods []corev1.Pod) error {
	var failures []error
	var mu sync.Mutex
	workqueue.ParallelizeUntil(ctx, 4, len(pods), func(i int) {
		if err := r.Delete(ctx, &pods[i]); err != nil {
			mu.Lock()
			defer mu.Unlock()
			failures = append(failures, err)
		}
	})
	return utilerrors.NewAggregate(failures)
}

func (r *Reconciler) Slots(ctx context.Context, pods []corev1.Pod) error {
	failures := make([]error, len(pods))
	var group sync.WaitGroup
	for i := range pods {
		group.Go(func() { failures[i] = r.Delete(ctx, &pods[i]) })
	}
	group.Wait()
	return errors.Join(failures...)
}

func (r *Reconciler) Iterator(ctx context.Context, pods map[string]*corev1.Pod) error {
	for pod := range maps.Values(pods) {
		if err := r.Delete(ctx, pod); err != nil {
			return err
		}
	}
	return nil
}

func (r *Reconciler) Deferred(ctx context.Context, pod *corev1.Pod) (err error) {
	defer func() { err = errors.Join(err, r.Delete(ctx, pod)) }()
	return nil
}

func (r *Reconciler) Fallback(ctx context.Context, pod *corev1.Pod) error {
	if err := r.Delete(ctx, pod); err != nil {
		return r.Delete(ctx, pod, client.GracePeriodSeconds(0))
	}
	return nil
}

func (r *Reconciler) RetriedThenReturned(ctx context.Context, pod *corev1.Pod) error {
	for range 3 {
		if r.Delete(ctx, pod) == nil {
			return nil
		}
	}
	return errors.New("the pod remains")
}

func (r *Reconciler) RetriedUntilGone(ctx context.Context, pod *corev1.Pod) {
	for {
		if err := r.Delete(ctx, pod); err == nil || apierrors.IsNotFound(err) {
			return
		}
	}
}

func (r *Reconciler) PollReturned(ctx context.Context, pod *corev1.Pod) error {
	return wait.PollUntilContextCancel(ctx, time.Second, true, func(ctx context.Context) (bool, error) {
		if err := r.Delete(ctx, pod); client.IgnoreNotFound(err) != nil {
			return false, nil
		}
		return true, nil
	})
}

func (r *Reconciler) LoggedThenAwaited(ctx context.Context, pod *corev1.Pod) error {
	if err := r.Delete(ctx, pod); err != nil {
		logError(ctx, err)
	}
	return wait.PollUntilContextCancel(ctx, time.Second, true, func(ctx context.Context) (bool, error) {
		return apierrors.IsNotFound(r.Get(ctx, client.ObjectKeyFromObject(pod), pod)), nil
	})
}

func (r *Reconciler) UntilDeadline(ctx context.Context, parent, pod *corev1.Pod) error {
	if err := r.Delete(ctx, pod); client.IgnoreNotFound(err) != nil {
		if time.Since(parent.DeletionTimestamp.Time) < time.Hour {
			return err
		}
		logError(ctx, err)
	}
	controllerutil.RemoveFinalizer(parent, finalizer)
	return r.Update(ctx, parent)
}

func (r *Reconciler) OwnFinalizer(ctx context.Context, pod *corev1.Pod) error {
	deleteErr := r.Delete(ctx, pod)
	controllerutil.RemoveFinalizer(pod, finalizer)
	return errors.Join(deleteErr, r.Update(ctx, pod))
}

func (r *Reconciler) Fatal(ctx context.Context, pod *corev1.Pod) {
	if err := r.Delete(ctx, pod); err != nil {
		logError(ctx, err)
		os.Exit(1)
	}
}
