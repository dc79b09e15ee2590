// A program that asks for no signal, and leaves its stop to deferred closes.
package main

import (
	"log"
	"os"
	"time"

	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/tools/cache"
)

var pods cache.SharedInformer

func main() {
	switch os.Args[1] {
	case "select":
		selects()
	case "run":
		runs()
	case "once":
		once()
	case "closed":
		closedElsewhere()
	}
}

func selects() {
	stop := make(chan struct{})
	defer close(stop) // want "handles no signal and blocks for ever"
	go pods.Run(stop)
	if !cache.WaitForCacheSync(stop, pods.HasSynced) {
		log.Fatal("no sync")
	}
	select {}
}

func runs() {
	stop := make(chan struct{})
	defer func() { close(stop) }() // want "handles no signal and blocks for ever"
	work(stop)
}

func work(stop <-chan struct{}) {
	go wait.Until(func() {}, time.Second, stop)
	<-stop
}

func once() {
	stop := make(chan struct{})
	defer close(stop)
	go pods.Run(stop)
	cache.WaitForCacheSync(stop, pods.HasSynced)
}

func closedElsewhere() {
	stop := make(chan struct{})
	defer close(stop)
	time.AfterFunc(time.Hour, func() { stop <- struct{}{} })
	go pods.Run(stop)
	<-stop
}
