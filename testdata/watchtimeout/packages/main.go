// Where this package completes the evidence, the finding stands at its call.
package main

import (
	"log"
	"time"

	"k8s.io/client-go/informers"
	ctrl "sigs.k8s.io/controller-runtime"

	"example.com/fixtures/watchtimeout/packages/kube"
)

func main() {
	made := kube.Config() // want `Timeout of 1m0s, set in kube.Config, also cuts every watch`
	log.Print(ctrl.NewManager(made, ctrl.Options{}))

	limited := ctrl.GetConfigOrDie()
	kube.Limit(limited) // want `cuts every watch`
	log.Print(kube.Manager(limited))

	own := ctrl.GetConfigOrDie()
	own.Timeout = time.Minute // want `cuts every watch`
	log.Print(kube.Manager(own))

	log.Print(kube.Connect().Discovery().ServerVersion())
	watcher := kube.Connect() // want `cuts its client's watches`
	log.Print(informers.NewSharedInformerFactory(watcher, 0))

	log.Print(kube.TimedManager(ctrl.GetConfigOrDie())) // reported in kube
}
