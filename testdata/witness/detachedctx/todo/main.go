// A reconcile asks an API server that never answers, on TODO.
package main

import (
	"context"
	"log"
	"net/http"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/rest"
	ctrl "sigs.k8s.io/controller-runtime"

	"example.com/fixtures/witness/internal/stalled"
)

type Reconciler struct{ Kube kubernetes.Interface }

func (r Reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	ctrl.LoggerFrom(ctx).Info("looking it up")
	_, err := r.Kube.CoreV1().Namespaces().Get(context.TODO(), req.Name, metav1.GetOptions{})
	return ctrl.Result{}, err
}

func main() {
	kube, err := kubernetes.NewForConfigAndClient(&rest.Config{Host: stalled.Server()}, &http.Client{})
	if err != nil {
		log.Fatal(err)
	}
	stalled.Manage(Reconciler{kube})
}
