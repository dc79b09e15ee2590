package operator

import (
	"context"
	"log"
	"testing"

	ctrl "sigs.k8s.io/controller-runtime"
)

func newManager(t *testing.T) ctrl.Manager {
	mgr, err := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return mgr
}

func TestPrintsTheError(t *testing.T) {
	mgr := newManager(t)
	go func() {
		err := mgr.Start(context.Background()) // want "nothing cancels" nofix:"would crash"
		log.Print(err.Error())
	}()
}

func TestExits(t *testing.T) {
	mgr := newManager(t)
	go func() {
		log.Fatal(mgr.Start(context.Background())) // want "nothing cancels" nofix:"would crash"
	}()
}

func TestExitsOnError(t *testing.T) {
	mgr := newManager(t)
	go func() {
		if err := mgr.Start(context.Background()); err != nil { // want "nothing cancels"
			log.Fatal(err.Error())
		}
	}()
	t.Skip("what the test does next is no part of the manager's goroutine")
}
