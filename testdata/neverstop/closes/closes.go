// Stop channels that a goroutine closes itself.
package closes

import (
	"sync"
	"time"

	"k8s.io/apimachinery/pkg/util/wait"
)

type Monitor struct {
	stop chan struct{}
	gone func() bool
}

func NewMonitor(gone func() bool) *Monitor {
	m := &Monitor{make(chan struct{}), gone}
	go wait.Until(m.sync, time.Second, m.stop)
	return m
}

func (m *Monitor) sync() {
	if m.gone() {
		close(m.stop) // want "its owner closes that too"
	}
}

func (m *Monitor) Stop() { close(m.stop) }

type Poller struct{ stop chan struct{} }

func NewPoller(poll func() error) *Poller {
	p := &Poller{make(chan struct{})}
	go func() {
		for {
			select {
			case <-p.stop:
				return
			case <-time.After(time.Second):
				if poll() != nil {
					close(p.stop) // want "its owner closes that too"
					return
				}
			}
		}
	}()
	return p
}

func (p *Poller) Stop() { close(p.stop) }

type Guarded struct{ stop chan struct{} }

func NewGuarded(gone func() bool) *Guarded {
	g := &Guarded{make(chan struct{})}
	go wait.Until(func() {
		if gone() {
			close(g.stop)
		}
	}, time.Second, g.stop)
	return g
}

func (g *Guarded) Stop() {
	select {
	case <-g.stop:
	default:
		close(g.stop)
	}
}

type Once struct {
	stop chan struct{}
	once sync.Once
}

func NewOnce(gone func() bool) *Once {
	o := &Once{stop: make(chan struct{})}
	go wait.Until(func() {
		if gone() {
			o.once.Do(func() { close(o.stop) })
		}
	}, time.Second, o.stop)
	return o
}

func (o *Once) Stop() { o.once.Do(func() { close(o.stop) }) }
