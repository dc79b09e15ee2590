// The loop ends with the context and a flush follows it: a return from inside the loop loses what is buffered.
package usage

import (
	"bufio"
	"context"
	"fmt"
	"time"

	"sigs.k8s.io/controller-runtime/pkg/manager"
)

type Meter struct {
	Sample func() string
	Out    *bufio.Writer
	Every  time.Duration
}

func (m *Meter) SetupWithManager(mgr manager.Manager) error { return mgr.Add(m) }

func (m *Meter) Start(ctx context.Context) error {
	for ctx.Err() == nil {
		fmt.Fprintln(m.Out, m.Sample())
		time.Sleep(m.Every) // want "this sleep"
	}
	return m.Out.Flush()
}
