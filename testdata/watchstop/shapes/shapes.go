// Each method opens a watch.
package shapes

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/watch"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/tools/cache"
	watchtools "k8s.io/client-go/tools/watch"
)

type Reconciler struct {
	Kube   kubernetes.Interface
	Paused bool
}

func (r *Reconciler) ReconcileAheadOfTheDefer(ctx context.Context, _ *corev1.Pod) error {
	pods, err := r.Kube.CoreV1().Pods("").Watch(ctx, metav1.ListOptions{}) // want "left without Stop"
	if err != nil {
		return err
	}
	if r.Paused {
		return nil
	}
	defer pods.Stop()
	<-pods.ResultChan()
	return nil
}

func (r *Reconciler) ReconcileHelperOnlyReads(ctx context.Context, _ *corev1.Pod) error {
	pods, err := r.Kube.CoreV1().Pods("").Watch(ctx, metav1.ListOptions{}) // want "left without Stop"
	if err != nil {
		return err
	}
	first(pods)
	return nil
}

func first(pods watch.Interface) { <-pods.ResultChan() }

func (r *Reconciler) ReconcileDeferred(ctx context.Context, _ *corev1.Pod) error {
	pods, err := r.Kube.CoreV1().Pods("").Watch(ctx, metav1.ListOptions{})
	if err != nil {
		return err
	}
	defer pods.Stop()
	<-pods.ResultChan()
	return nil
}

func (r *Reconciler) ReconcileDeferredLiteral(ctx context.Context, _ *corev1.Pod) error {
	pods, err := r.Kube.CoreV1().Pods("").Watch(ctx, metav1.ListOptions{})
	if err != nil {
		return err
	}
	defer func() { pods.Stop() }()
	<-pods.ResultChan()
	return nil
}

func (r *Reconciler) ReconcileHelperStops(ctx context.Context, _ *corev1.Pod) error {
	pods, err := r.Kube.CoreV1().Pods("").Watch(ctx, metav1.ListOptions{})
	if err != nil {
		return err
	}
	return consume(pods)
}

func consume(pods watch.Interface) error {
	defer pods.Stop()
	<-pods.ResultChan()
	return nil
}

func (r *Reconciler) ReconcileHelperDrains(ctx context.Context, _ *corev1.Pod) error {
	pods, err := r.Kube.CoreV1().Pods("").Watch(ctx, metav1.ListOptions{})
	if err != nil {
		return err
	}
	drain(pods.ResultChan())
	return nil
}

func drain(events <-chan watch.Event) {
	for range events {
	}
}

func (r *Reconciler) ReconcileUntilClosedOrDone(ctx context.Context, _ *corev1.Pod) error {
	pods, err := r.Kube.CoreV1().Pods("").Watch(ctx, metav1.ListOptions{})
	if err != nil {
		return err
	}
	for {
		select {
		case _, ok := <-pods.ResultChan():
			if !ok {
				return nil
			}
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

func (r *Reconciler) ReconcileInAGoroutine(ctx context.Context, _ *corev1.Pod) error {
	pods, err := r.Kube.CoreV1().Pods("").Watch(ctx, metav1.ListOptions{})
	if err != nil {
		return err
	}
	go first(pods)
	return nil
}

func (r *Reconciler) ReconcileInALiteral(ctx context.Context, _ *corev1.Pod) error {
	pods, err := r.Kube.CoreV1().Pods("").Watch(ctx, metav1.ListOptions{})
	if err != nil {
		return err
	}
	go func() { <-pods.ResultChan() }()
	return nil
}

func (r *Reconciler) ReconcileByTheLibrary(ctx context.Context, _ *corev1.Pod) error {
	pods, err := r.Kube.CoreV1().Pods("").Watch(ctx, metav1.ListOptions{})
	if err != nil {
		return err
	}
	_, err = watchtools.UntilWithoutRetry(ctx, pods, func(watch.Event) (bool, error) { return true, nil })
	return err
}

func (r *Reconciler) ReconcileBounded(ctx context.Context, _ *corev1.Pod) error {
	pods, err := r.Kube.CoreV1().Pods("").Watch(ctx, metav1.ListOptions{TimeoutSeconds: new(int64(5))})
	if err != nil {
		return err
	}
	<-pods.ResultChan()
	return nil
}

func (r *Reconciler) ReconcileRetrying(ctx context.Context, _ *corev1.Pod, source cache.WatcherWithContext) error {
	pods, err := watchtools.NewRetryWatcherWithContext(ctx, "1", source) // want "left without Stop"
	if err != nil {
		return err
	}
	<-pods.ResultChan()
	return nil
}

func (r *Reconciler) ForUnseenCallers(ctx context.Context) error {
	pods, err := r.Kube.CoreV1().Pods("").Watch(ctx, metav1.ListOptions{})
	if err != nil {
		return err
	}
	<-pods.ResultChan()
	return nil
}
