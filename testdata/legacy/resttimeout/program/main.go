// The config loader and the client are those of controller-runtime v0.6.
package main

import (
	"context"
	"log"

	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

func main() {
	direct, err := client.New(ctrl.GetConfigOrDie(), client.Options{}) // want `no context can end`
	if err != nil {
		log.Fatal(err)
	}
	log.Print(direct.Delete(context.TODO(), &corev1.Pod{}))
}
