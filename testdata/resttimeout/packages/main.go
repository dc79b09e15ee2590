// Where this package completes the evidence, the finding stands at its call.
package main

import (
	"context"
	"log"
	"os"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/rest"

	"example.com/fixtures/resttimeout/packages/kube"
)

func main() {
	cfg, err := kube.Parse([]byte(os.Getenv("EDGE")))
	if err != nil {
		log.Fatal(err)
	}
	log.Print(kube.Connect(cfg)) // want `the client built in kube.Connect has no Timeout`

	log.Print(kube.Open(kube.Options{Config: &rest.Config{Host: "edge"}})) // want `has no Timeout in its config`

	log.Print(kube.Sweep(context.TODO())) // want `no context can end`

	local := kube.Local() // want `no context can end`
	log.Print(local.CoreV1().Pods("").Delete(context.TODO(), "stale", metav1.DeleteOptions{}))

	remote := kube.Remote("edge") // reported in kube
	log.Print(remote.CoreV1().Pods("").Delete(context.TODO(), "stale", metav1.DeleteOptions{}))

	timed := &rest.Config{Host: "edge"}
	kube.Limit(timed, time.Minute)
	log.Print(kube.Connect(timed))

	bare := &rest.Config{Host: "edge"}
	kube.Limit(bare, 30) // want `is 30 nanoseconds`
	log.Print(kube.Connect(bare))

	late := &rest.Config{Host: "edge"}
	log.Print(kube.Connect(late))
	kube.Limit(late, time.Minute) // want `set after the client was built`
}
