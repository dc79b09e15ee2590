// Each reconcile reads one event, and leaves its watch open.
package main

import (
	"context"
	"log"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes"
	ctrl "sigs.k8s.io/controller-runtime"

	"example.com/fixtures/witness/internal/goroutines"
)

type Reconciler struct{ Kube kubernetes.Interface }

func (r Reconciler) Reconcile(ctx context.Context, _ ctrl.Request) (ctrl.Result, error) {
	namespaces, err := r.Kube.CoreV1().Namespaces().Watch(ctx, metav1.ListOptions{ResourceVersion: "0"})
	if err != nil {
		return ctrl.Result{}, err
	}
	<-namespaces.ResultChan()
	return ctrl.Result{}, nil
}

func main() {
	r := Reconciler{kubernetes.NewForConfigOrDie(ctrl.GetConfigOrDie())}
	for range 5 {
		if _, err := r.Reconcile(context.Background(), ctrl.Request{}); err != nil {
			log.Fatal(err)
		}
	}
	goroutines.Report()
}
