// The error that tells of the drain is fatal, while a request is in flight.
package main

import (
	"context"
	"fmt"
	"log"
	"net"
	"net/http"
	"time"

	ctrl "sigs.k8s.io/controller-runtime"
)

func main() {
	ctx := ctrl.SetupSignalHandler()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		log.Fatal(err)
	}
	srv := &http.Server{Handler: http.HandlerFunc(func(http.ResponseWriter, *http.Request) {
		fmt.Println("reconcile started")
		time.Sleep(2 * time.Second)
		fmt.Println("reconcile finished")
	})}
	go func() {
		if err := srv.Serve(listener); err != nil {
			log.Fatal(err)
		}
	}()
	go http.Get("http://" + listener.Addr().String())
	<-ctx.Done()
	log.Print(srv.Shutdown(context.Background()))
}
