package meaning

import (
	"context"
	"errors"
	"log/slog"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/kubernetes"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

func (r *Reconciler) GetFindsIt(ctx context.Context, parent *corev1.Pod) (ctrl.Result, error) {
	key := secret("key")
	if err := r.Delete(ctx, key); err != nil {
		slog.Error("it remains", "err", err)
	}
	if err := r.Live.Get(ctx, client.ObjectKeyFromObject(key), key); err == nil {
		return ctrl.Result{RequeueAfter: time.Second}, nil
	} else if !apierrors.IsNotFound(err) {
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, r.release(ctx, parent)
}

func (r *Reconciler) OnlyNotFoundGoesOn(ctx context.Context, parent *corev1.Pod) (ctrl.Result, error) {
	key := secret("key")
	if err := r.Delete(ctx, key); err != nil {
		slog.Error("it remains", "err", err)
	}
	if !apierrors.IsNotFound(r.Live.Get(ctx, client.ObjectKeyFromObject(key), &corev1.Secret{})) {
		return ctrl.Result{RequeueAfter: time.Second}, nil
	}
	return ctrl.Result{}, r.release(ctx, parent)
}

func (r *Reconciler) ListFindsIt(ctx context.Context, parent *corev1.Pod) (ctrl.Result, error) {
	key := secret("key")
	if err := r.Delete(ctx, key); err != nil {
		slog.Error("it remains", "err", err)
	}
	var keys corev1.SecretList
	if err := r.Live.List(ctx, &keys); err != nil {
		return ctrl.Result{}, err
	}
	if len(keys.Items) > 0 {
		return ctrl.Result{RequeueAfter: time.Second}, nil
	}
	return ctrl.Result{}, r.release(ctx, parent)
}

func (r *Reconciler) HelperFindsIt(ctx context.Context, parent *corev1.Pod) (ctrl.Result, error) {
	key := secret("key")
	if err := r.Delete(ctx, key); err != nil {
		slog.Error("it remains", "err", err)
	}
	if r.exists(ctx, key) {
		return ctrl.Result{RequeueAfter: time.Second}, nil
	}
	return ctrl.Result{}, r.release(ctx, parent)
}

func (r *Reconciler) HelperFails(ctx context.Context, parent *corev1.Pod) (ctrl.Result, error) {
	key := secret("key")
	if err := r.Delete(ctx, key); err != nil {
		slog.Error("it remains", "err", err)
	}
	if err := r.insist(ctx, key); err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, r.release(ctx, parent)
}

func (r *Reconciler) AnotherKindIsRead(ctx context.Context, parent *corev1.Pod) (ctrl.Result, error) {
	key := secret("key")
	if err := r.Delete(ctx, key); err != nil { // want "the object leaks"
		slog.Error("it remains", "err", err)
	}
	var services corev1.ServiceList
	if err := r.Live.List(ctx, &services); err != nil {
		return ctrl.Result{}, err
	}
	if len(services.Items) > 0 {
		return ctrl.Result{RequeueAfter: time.Second}, nil
	}
	return ctrl.Result{}, r.release(ctx, parent)
}

func (r *Reconciler) ReadAndIgnored(ctx context.Context, parent *corev1.Pod) (ctrl.Result, error) {
	key := secret("key")
	if err := r.Delete(ctx, key); err != nil { // want "the object leaks"
		slog.Error("it remains", "err", err)
	}
	if err := r.Live.Get(ctx, client.ObjectKeyFromObject(key), key); client.IgnoreNotFound(err) != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, r.release(ctx, parent)
}

func (r *Reconciler) exists(ctx context.Context, object client.Object) bool {
	return !apierrors.IsNotFound(r.Live.Get(ctx, client.ObjectKeyFromObject(object), object))
}

func (r *Reconciler) insist(ctx context.Context, object client.Object) error {
	if r.exists(ctx, object) {
		return errors.New("it is still there")
	}
	return nil
}

func (r *Reconciler) DryRuns(ctx context.Context, parent *corev1.Pod, clients kubernetes.Interface) error {
	_ = r.Delete(ctx, secret("key"), client.DryRunAll)
	_ = r.Delete(ctx, secret("key"), &client.DeleteOptions{DryRun: []string{metav1.DryRunAll}})
	_ = client.NewDryRunClient(r.Client).Delete(ctx, secret("key"))
	_ = clients.CoreV1().Secrets("").Delete(ctx, "key", metav1.DeleteOptions{DryRun: []string{metav1.DryRunAll}})
	return r.release(ctx, parent)
}

func (r *Reconciler) DryAtTimes(ctx context.Context, dry bool) {
	var options []client.DeleteOption
	if dry {
		options = append(options, client.DryRunAll)
	}
	_ = r.Delete(ctx, secret("key"), options...) // want "is lost"
}

func (r *Reconciler) Forced(ctx context.Context, parent *corev1.Pod) error {
	if err := r.Delete(ctx, secret("key")); client.IgnoreNotFound(err) != nil && parent.Annotations["force"] == "" {
		return err
	}
	return r.release(ctx, parent)
}

func (r *Reconciler) inBackground(ctx context.Context) { _ = r.Delete(ctx, secret("key")) }

func (r *Reconciler) StarterRequeues(ctx context.Context) (ctrl.Result, error) {
	go r.inBackground(ctx)
	go func() { _ = r.Delete(ctx, secret("other")) }()
	return ctrl.Result{RequeueAfter: time.Minute}, nil
}

func (r *Reconciler) SweepsByPoll(ctx context.Context) error {
	return wait.PollUntilContextCancel(ctx, time.Minute, true, func(ctx context.Context) (bool, error) {
		_ = r.DeleteAllOf(ctx, &corev1.Secret{})
		return false, nil
	})
}

func (r *Reconciler) SweepsAndPauses(ctx context.Context) {
	for {
		_ = r.DeleteAllOf(ctx, &corev1.Secret{})
		select {
		case <-ctx.Done():
			return
		case <-time.After(time.Minute):
		}
	}
}

func (r *Reconciler) PausesBetweenObjects(ctx context.Context, pods []corev1.Pod) {
	for i := range pods {
		_ = r.Delete(ctx, &pods[i]) // want "is lost"
		time.Sleep(time.Millisecond)
	}
}

func (r *Reconciler) RollbackBySwitch(ctx context.Context) error {
	err := r.Update(ctx, secret("key"))
	switch err {
	case nil:
		return nil
	}
	_ = r.Delete(ctx, secret("old"))
	return err
}

func (r *Reconciler) Phase(ctx context.Context) (ctrl.Result, error) {
	phase := corev1.PodSucceeded
	if r.Delete(ctx, secret("key")) != nil {
		phase = corev1.PodPending
	}
	switch phase {
	case corev1.PodPending:
		return ctrl.Result{RequeueAfter: time.Second}, nil
	default:
		return ctrl.Result{}, nil
	}
}

func (r *Reconciler) finished(ctx context.Context) bool {
	_ = r.Delete(ctx, secret("key"))
	return false
}

func (r *Reconciler) UntilFinished(ctx context.Context) (ctrl.Result, error) {
	if !r.finished(ctx) {
		return ctrl.Result{RequeueAfter: time.Second}, nil
	}
	return ctrl.Result{}, nil
}
