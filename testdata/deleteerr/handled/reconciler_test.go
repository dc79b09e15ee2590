package handled

import (
	"testing"

	corev1 "k8s.io/api/core/v1"
)

func cleanUp(t *testing.T, r *Reconciler, pod *corev1.Pod) {
	_ = r.Delete(t.Context(), pod)
	r.undo(t.Context(), pod) // this use does not make the rollback a finding
}
