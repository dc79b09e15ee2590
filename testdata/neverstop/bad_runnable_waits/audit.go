// Runnables that wait on channels which nothing closes.
package audit

import (
	"context"
	"log/slog"

	"k8s.io/apimachinery/pkg/util/wait"
	"sigs.k8s.io/controller-runtime/pkg/manager"
)

type auditor struct{ events chan string }

var _ manager.Runnable = (*auditor)(nil)

func newAuditor() *auditor { return &auditor{events: make(chan string)} }

func (a *auditor) record(event string) { a.events <- event }

func (a *auditor) Start(context.Context) error {
	for event := range a.events { // want "this Runnable"
		slog.Info(event)
	}
	return nil
}

func Hold(mgr manager.Manager) error {
	return mgr.Add(manager.RunnableFunc(func(context.Context) error {
		<-wait.NeverStop // want "this Runnable"
		return nil
	}))
}
