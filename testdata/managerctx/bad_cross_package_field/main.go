// The endless context reaches Start through a field of another package.
package main

import (
	"context"
	"log"

	ctrl "sigs.k8s.io/controller-runtime"

	"example.com/fixtures/internal/fixture"
	"example.com/fixtures/managerctx/bad_cross_package_field/app"
)

func main() {
	operator := app.New(context.Background()) // want "SIGTERM"
	log.Print(operator.Run(fixture.Manager(ctrl.GetConfigOrDie())))
}
