// Reconcile returns from the range over a watch and never stops it, so each pass leaks a connection.
package warmup

import (
	"context"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes"
	ctrl "sigs.k8s.io/controller-runtime"
)

type Reconciler struct{ Kube kubernetes.Interface }

func (r *Reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	only := metav1.ListOptions{FieldSelector: "metadata.name=" + req.Name}
	pods, err := r.Kube.CoreV1().Pods(req.Namespace).Watch(ctx, only) // want "left without Stop"
	if err != nil {
		return ctrl.Result{}, err
	}
	for event := range pods.ResultChan() {
		if pod, ok := event.Object.(*corev1.Pod); ok && pod.Status.Phase != corev1.PodPending {
			return ctrl.Result{}, nil
		}
	}
	return ctrl.Result{RequeueAfter: time.Second}, nil
}
