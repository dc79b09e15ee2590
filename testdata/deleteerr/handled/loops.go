package handled

import (
	"context"
	"log/slog"

	corev1 "k8s.io/api/core/v1"
)

func (r *Reconciler) KeepsTheLastFailure(ctx context.Context, pods []corev1.Pod) error {
	var last error
	for i := range pods {
		if err := r.Delete(ctx, &pods[i]); err != nil {
			last = err
			continue
		}
		slog.Info("deleted a pod")
	}
	return last
}

func (r *Reconciler) StopsAtTheFirstFailure(ctx context.Context, pods []corev1.Pod) error {
	var err error
	for i := range pods {
		if err = r.Delete(ctx, &pods[i]); err != nil {
			break
		}
	}
	return err
}

func (r *Reconciler) TestsInTheLoopsHead(ctx context.Context, pods []corev1.Pod) error {
	var err error
	for i := 0; i < len(pods) && err == nil; i++ {
		if err = r.Delete(ctx, &pods[i]); err != nil {
			slog.Error("cannot delete a pod", "err", err)
		}
	}
	return err
}

func (r *Reconciler) TriesEachThrice(ctx context.Context, pods []corev1.Pod) error {
	var err error
	for i := range pods {
		for range 3 {
			if err = r.Delete(ctx, &pods[i]); err == nil {
				break
			}
			slog.Error("cannot delete a pod yet", "err", err)
		}
		if err != nil {
			return err
		}
	}
	return nil
}
