// The last write is made on the context that has ended.
package main

import (
	"fmt"
	"log"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"

	"example.com/fixtures/witness/internal/busy"
)

func main() {
	ctx := ctrl.SetupSignalHandler()
	mgr := busy.Manager()
	if err := mgr.Start(ctx); err != nil {
		log.Fatal(err)
	}
	farewell := &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Namespace: "default", GenerateName: "farewell-"}}
	fmt.Println("last write:", mgr.GetClient().Create(ctx, farewell))
}
