// A Runnable returns when its context ends, while an unawaited goroutine has only begun to clean up.
package agent

import (
	"context"
	"time"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/manager"

	"example.com/fixtures/exitskips/bad_runnable_leaves_cleanup_behind/claim"
)

type Agent struct {
	Client client.Client
	Node   string
}

var _ manager.Runnable = (*Agent)(nil)

func (a *Agent) Start(ctx context.Context) error {
	if err := claim.Take(ctx, a.Client, a.Node); err != nil {
		return err
	}
	go func() { // want "finishes at shutdown"
		<-ctx.Done()
		grace, cancel := context.WithTimeout(context.WithoutCancel(ctx), 5*time.Second)
		defer cancel()
		if err := claim.GiveUp(grace, a.Client, a.Node); err != nil {
			ctrl.LoggerFrom(ctx).Error(err, "claim not given up")
		}
	}()

	<-ctx.Done()
	return nil
}
