package handled

import (
	"context"
	"errors"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
)

// An error may be made of a constant that is no text.
func (r *Reconciler) Terminal(ctx context.Context, pod *corev1.Pod) (final bool, err error) {
	err = r.Delete(ctx, pod)
	return errors.Is(err, reconcile.TerminalError(nil)), err
}
