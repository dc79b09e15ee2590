// Each round of the loop opens a watch, breaks out of it, and leaves it open.
package restart

import (
	"context"

	appsv1 "k8s.io/api/apps/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes"
	ctrl "sigs.k8s.io/controller-runtime"
)

type Reconciler struct {
	Kube  kubernetes.Interface
	Tiers []string
}

func (r *Reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	for _, tier := range r.Tiers {
		only := metav1.ListOptions{FieldSelector: "metadata.name=" + req.Name + "-" + tier}
		rollout, err := r.Kube.AppsV1().Deployments(req.Namespace).Watch(ctx, only) // want "left without Stop"
		if err != nil {
			return ctrl.Result{}, err
		}
		for event := range rollout.ResultChan() {
			if app, ok := event.Object.(*appsv1.Deployment); ok && app.Status.UnavailableReplicas == 0 {
				break
			}
		}
	}
	return ctrl.Result{}, nil
}
