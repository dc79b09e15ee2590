// Goroutines that a controller starts for itself.
package goroutines

import (
	"context"
	"log/slog"
	"sync"
	"time"
)

func Refresh(ctx context.Context, refresh func(context.Context)) {
	go func() {
		for { // want "has no way out although"
			refresh(ctx)
			time.Sleep(time.Minute)
		}
	}()
}

func Report(stop <-chan struct{}) {
	failures := make(chan error)
	go logAll(failures)
	failures <- nil
	<-stop
}

func logAll(failures <-chan error) {
	for err := range failures { // want "has no way out although"
		slog.Error("failed", "err", err)
	}
}

func ReportAndClose(stop <-chan struct{}) {
	failures := make(chan error)
	defer close(failures)
	go func() {
		for err := range failures {
			slog.Error("failed", "err", err)
		}
	}()
	<-stop
}

func BreaksOnlyTheSelect(ctx context.Context, tick <-chan time.Time) {
	go func() {
		for { // want "has no way out although"
			select {
			case <-ctx.Done():
				break
			case <-tick:
			}
		}
	}()
}

type Monitor struct{ stop chan struct{} }

func NewMonitor() *Monitor { return &Monitor{make(chan struct{})} }

func (m *Monitor) Begin() { go m.poll() }

func (m *Monitor) End() { close(m.stop) }

func (m *Monitor) poll() {
	for range time.Tick(time.Second) { // want "has no way out although"
		slog.Info("polling")
	}
}

func NothingAtHand() {
	go func() {
		for range time.Tick(time.Second) {
			slog.Info("flushing")
		}
	}()
}

var once sync.Once

func ForTheProcess(ctx context.Context) {
	once.Do(func() {
		go func() {
			for range time.Tick(time.Second) {
				slog.InfoContext(ctx, "flushing")
			}
		}()
	})
}

func EndsOnFailure(ctx context.Context, ping func(context.Context) error) {
	go func() {
		for range time.Tick(time.Second) {
			if ping(ctx) != nil {
				return
			}
		}
	}()
}

type Sampler struct{ ticker *time.Ticker }

func NewSampler() *Sampler {
	s := &Sampler{time.NewTicker(time.Second)}
	go func() {
		for range s.ticker.C { // want "has no way out although"
			slog.Info("sampling")
		}
	}()
	return s
}

func (s *Sampler) End() { s.ticker.Stop() }

type Inbox struct{ names chan string }

func NewInbox() *Inbox { return &Inbox{make(chan string)} }

func (i *Inbox) Put(name string) { i.names <- name }

func (i *Inbox) Run(stop <-chan struct{}) {
	for {
		select {
		case <-stop:
			return
		default:
			slog.Info(<-i.names) // want "only between receives"
		}
	}
}

func ExitsInHelper(ctx context.Context) {
	go func() {
		for {
			select {
			case <-ctx.Done():
				quit()
			case <-time.After(time.Second):
			}
		}
	}()
}

func quit() { panic("stopped") }
