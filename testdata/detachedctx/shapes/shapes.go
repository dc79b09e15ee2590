// Requests on Background and TODO, beside a context or not.
package shapes

import (
	"context"
	"errors"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

type Reconciler struct {
	client.Client
	Kube kubernetes.Interface
}

func (r *Reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	var pod corev1.Pod
	_ = r.Get(context.TODO(), req.NamespacedName, &pod)
	_ = r.Status().Update(context.TODO(), &pod)
	_ = r.Update(context.WithoutCancel(ctx), &pod)
	defer func() { _ = r.Update(context.Background(), &pod) }()
	go func() { _ = r.Update(context.Background(), &pod) }()
	bounded, cancel := context.WithTimeout(context.Background(), time.Second)
	defer cancel()
	_ = r.Update(bounded, &pod)
	_ = r.withoutContext(&pod)
	return ctrl.Result{}, errors.Join(r.read(ctx), r.shared(ctx, &pod), r.Update(context.TODO(), &pod)) // want "bare Background"
}

func (r *Reconciler) withoutContext(pod *corev1.Pod) error { return r.Update(context.TODO(), pod) }

func (r *Reconciler) read(ctx context.Context) error {
	ctrl.LoggerFrom(ctx).Info("reading")
	background := context.Background()
	_, err := r.Kube.CoreV1().Secrets("").Get(background, "key", metav1.GetOptions{}) // want "bare Background"
	return err
}

func (r *Reconciler) shared(_ context.Context, pod *corev1.Pod) error {
	return r.Create(context.Background(), pod) // want "bare Background" nofix:"cannot be named"
}

func Farewell(ctx context.Context, c client.Client, pod *corev1.Pod) error {
	<-ctx.Done()
	return c.Update(context.Background(), pod)
}
