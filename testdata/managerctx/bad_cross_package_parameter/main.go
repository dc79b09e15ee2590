// main passes TODO to a function in another package, which hands its parameter to Start.
package main

import (
	"context"
	"log"

	"example.com/fixtures/managerctx/bad_cross_package_parameter/app"
)

func main() {
	if err := app.Serve(context.TODO(), ":8081"); err != nil { // want "nothing cancels"
		log.Fatal(err)
	}
}
