// A Runnable's loop watches its context, but the request inside it is on TODO and the default client.
package heartbeat

import (
	"context"
	"net/http"
	"time"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/manager"
)

type Sender struct{ Target string }

var _ manager.Runnable = (*Sender)(nil)

func (s *Sender) Start(ctx context.Context) error {
	every := time.NewTicker(time.Minute)
	defer every.Stop()
	for {
		select {
		case <-ctx.Done():
			return nil
		case <-every.C:
			if err := s.beat(); err != nil {
				ctrl.LoggerFrom(ctx).Error(err, "heartbeat failed")
			}
		}
	}
}

func (s *Sender) beat() error {
	ping, err := http.NewRequestWithContext(context.TODO(), http.MethodPost, s.Target, nil)
	if err != nil {
		return err
	}
	reply, err := http.DefaultClient.Do(ping) // want "for ever"
	if err != nil {
		return err
	}
	return reply.Body.Close()
}
