// Runnables that wait on channels.
package receives

import (
	"context"
	"log/slog"
	"time"

	ctrl "sigs.k8s.io/controller-runtime"
)

type Standby struct{ Manager ctrl.Manager }

func (Standby) NeedLeaderElection() bool { return false }

func (s Standby) Start(ctx context.Context) error {
	<-s.Manager.Elected() // want "leaves silent"
	<-ctx.Done()
	return nil
}

type Handed struct{ elected <-chan struct{} }

func AddHanded(mgr ctrl.Manager) error { return mgr.Add(&Handed{mgr.Elected()}) }

func (*Handed) NeedLeaderElection() bool { return false }

func (h *Handed) Start(context.Context) error {
	h.await()
	return nil
}

func (h *Handed) await() { <-h.elected } // want "leaves silent"

// A Leader is started when the election is won.
type Leader struct{ Manager ctrl.Manager }

func (Leader) NeedLeaderElection() bool { return true }

func (l Leader) Start(context.Context) error {
	<-l.Manager.Elected()
	return nil
}

type Selects struct{ Manager ctrl.Manager }

func (Selects) NeedLeaderElection() bool { return false }

func (s Selects) Start(ctx context.Context) error {
	select {
	case <-s.Manager.Elected():
	case <-ctx.Done():
	}
	return nil
}

type Fed struct{ names chan string }

func NewFed() *Fed { return &Fed{make(chan string, 8)} }

func (f *Fed) Reconcile(_ context.Context, req ctrl.Request) (ctrl.Result, error) {
	f.names <- req.Name
	return ctrl.Result{}, nil
}

func (f *Fed) Start(ctx context.Context) error {
	for ctx.Err() == nil {
		slog.Info(<-f.names) // want "leaves silent"
	}
	return nil
}

type Skipped struct{ Ready <-chan struct{} }

func (s Skipped) Start(ctx context.Context) error {
	outcome := make(chan error, 1)
	go func() {
		select {
		case <-s.Ready:
			outcome <- nil
		case <-ctx.Done():
		}
	}()
	return <-outcome // want "leaves silent"
}

type ClosedOnTheWayOut struct{ Ready <-chan struct{} }

func (c ClosedOnTheWayOut) Start(ctx context.Context) error {
	outcome := make(chan error, 1)
	go func() {
		defer close(outcome)
		select {
		case <-c.Ready:
			outcome <- nil
		case <-ctx.Done():
		}
	}()
	return <-outcome
}

type Token struct{ slots chan struct{} }

func NewToken() *Token { return &Token{make(chan struct{}, 1)} }

func (t *Token) Start(ctx context.Context) error {
	for {
		select {
		case <-ctx.Done():
			return nil
		case <-time.After(time.Minute):
			t.acquire()
			slog.Info("working")
			t.release()
		}
	}
}

func (t *Token) acquire() { t.slots <- struct{}{} }
func (t *Token) release() { <-t.slots }

type Bridged struct{ stop chan struct{} }

func NewBridged() *Bridged { return &Bridged{make(chan struct{})} }

func (b *Bridged) Stop() { close(b.stop) }

func (b *Bridged) Start(ctx context.Context) error {
	context.AfterFunc(ctx, b.Stop)
	<-b.stop
	return nil
}

// A Foreign channel may end with the context.
type Foreign struct{ Stop <-chan struct{} }

func (f Foreign) Start(context.Context) error {
	<-f.Stop
	return nil
}

type Unclosed struct{ stop, events chan struct{} }

func NewUnclosed() *Unclosed { return &Unclosed{make(chan struct{}), make(chan struct{})} }

func (u *Unclosed) Poke() { u.events <- struct{}{} }

func (u *Unclosed) Start(context.Context) error {
	for range 3 {
		slog.Info("warming up")
	}
	for { // want "this Runnable loops or serves"
		select {
		case <-u.stop:
			return nil
		case _, ok := <-u.events:
			if !ok {
				return nil
			}
		}
	}
}

type Renews struct{ Renew func() error }

func (r Renews) Start(ctx context.Context) error {
	r.inBackground()
	go func() {
		for range time.Tick(time.Minute) {
			if ctx.Err() != nil {
				return
			}
		}
	}()
	<-ctx.Done()
	return nil
}

func (r Renews) inBackground() { go r.renew(time.NewTicker(time.Minute)) }

func (r Renews) renew(ticker *time.Ticker) {
	for range ticker.C { // want "a Runnable's goroutine has no way out"
		_ = r.Renew()
	}
}

type OwnStop struct{ stop chan struct{} }

func NewOwnStop() *OwnStop { return &OwnStop{make(chan struct{})} }

func (o *OwnStop) Stop() { close(o.stop) }

func (o *OwnStop) Start(context.Context) error {
	for { // want "this Runnable loops or serves"
		select {
		case <-o.stop:
			return nil
		case <-time.After(time.Minute):
		}
	}
}

type Relayed struct{ stop chan struct{} }

func NewRelayed(ctx context.Context) *Relayed {
	r := &Relayed{make(chan struct{})}
	context.AfterFunc(ctx, func() { close(r.stop) })
	return r
}

func (r *Relayed) Start(context.Context) error {
	for {
		select {
		case <-r.stop:
			return nil
		case <-time.After(time.Minute):
		}
	}
}
