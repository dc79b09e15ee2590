package app

import (
	"context"
	"testing"

	ctrl "sigs.k8s.io/controller-runtime"

	"example.com/fixtures/internal/fixture"
)

func TestServe(t *testing.T) {
	go serve(context.Background(), fixture.Manager(ctrl.GetConfigOrDie())) // want "outlives the test"
}
