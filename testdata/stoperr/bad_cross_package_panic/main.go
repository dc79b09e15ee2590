// Another package returns the sentinel as it is, and main panics on it while it stops that server.
package main

import (
	"log"

	ctrl "sigs.k8s.io/controller-runtime"

	"example.com/fixtures/stoperr/bad_cross_package_panic/status"
)

func main() {
	ctx := ctrl.SetupSignalHandler()
	page := status.New("127.0.0.1:8082")

	go func() {
		if err := page.Run(); err != nil { // want "ErrServerClosed.*origin: status.Page.Run, status.go:16"
			panic(err)
		}
	}()

	<-ctx.Done()
	if err := page.Stop(); err != nil {
		log.Print(err)
	}
}
