// These are reported only with -resttimeout.strict. The test also sets -resttimeout.timeout.
package main

import (
	"log"
	"net/http"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/discovery"
	"k8s.io/client-go/kubernetes"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/config"
)

func main() {
	ctx := ctrl.SetupSignalHandler()
	clients, err := kubernetes.NewForConfig(ctrl.GetConfigOrDie()) // want `set Timeout before building the client`
	if err != nil {
		log.Fatal(err)
	}
	log.Print(clients.CoreV1().Pods("").Delete(ctx, "stale", metav1.DeleteOptions{}))

	watcher := kubernetes.NewForConfigOrDie(ctrl.GetConfigOrDie()) // want `give each request a deadline`
	log.Print(watcher.CoreV1().Pods("").Watch(ctx, metav1.ListOptions{}))

	log.Print(ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{})) // want `set Controller.ReconciliationTimeout`

	log.Print(ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{Controller: config.Controller{ReconciliationTimeout: time.Minute}}))

	var options ctrl.Options
	options.Client.HTTPClient = &http.Client{Timeout: time.Minute}
	log.Print(ctrl.NewManager(ctrl.GetConfigOrDie(), options))

	log.Print(discovery.NewDiscoveryClientForConfig(ctrl.GetConfigOrDie()))
}
