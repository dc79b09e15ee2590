// Stop channels that get a send, and goroutines that send while they are stopped.
package sends

import (
	"context"
	"sync"
	"time"

	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/informers"
)

func Factory(ctx context.Context, factory informers.SharedInformerFactory) {
	stop := make(chan struct{})
	factory.Start(stop)
	<-ctx.Done()
	stop <- struct{}{} // want "one send ends at most one"
}

func TwoLoops(ctx context.Context, a, b func()) {
	stop := make(chan struct{}, 1)
	go wait.Until(a, time.Second, stop)
	go wait.Until(b, time.Second, stop)
	<-ctx.Done()
	select {
	case stop <- struct{}{}: // want "one send ends at most one"
	default:
	}
}

func EitherLoop(ctx context.Context, a, b func(), first bool) {
	stop := make(chan struct{})
	if first {
		go wait.Until(a, time.Second, stop)
	} else {
		go wait.Until(b, time.Second, stop)
	}
	<-ctx.Done()
	stop <- struct{}{}
}

func work(jobs <-chan func(), quit <-chan bool) {
	for {
		select {
		case job := <-jobs:
			job()
		case <-quit:
			return
		}
	}
}

type Pool struct{ quit chan bool }

func NewPool(jobs <-chan func()) *Pool {
	p := &Pool{make(chan bool)}
	for range 4 {
		go work(jobs, p.quit)
	}
	return p
}

func (p *Pool) Stop() { p.quit <- true } // want "one send ends at most one"

func OneSendEach(ctx context.Context, jobs <-chan func()) {
	quit := make(chan bool)
	for range 4 {
		go work(jobs, quit)
	}
	<-ctx.Done()
	for range 4 {
		quit <- true
	}
}

type Worker struct{ quit chan bool }

func (w *Worker) Stop() { w.quit <- true }

func OneChannelEach(jobs <-chan func()) (workers []*Worker) {
	for range 4 {
		w := &Worker{make(chan bool)}
		go work(jobs, w.quit)
		workers = append(workers, w)
	}
	return workers
}

// A Trigger's send is meant for one of its workers.
type Trigger struct{ wake chan struct{} }

func NewTrigger(ctx context.Context, sync func()) *Trigger {
	t := &Trigger{make(chan struct{})}
	for range 4 {
		go func() {
			for {
				select {
				case <-t.wake:
					sync()
				case <-ctx.Done():
					return
				}
			}
		}()
	}
	return t
}

func (t *Trigger) Wake() { t.wake <- struct{}{} }

type Monitor struct {
	stop    chan struct{}
	samples chan time.Time
	running sync.WaitGroup
}

func NewMonitor() (*Monitor, <-chan time.Time) {
	m := &Monitor{stop: make(chan struct{}), samples: make(chan time.Time)}
	m.running.Go(func() {
		for {
			select {
			case <-m.stop:
				return
			case now := <-time.After(time.Second):
				m.samples <- now // want "blocks here for ever"
			}
		}
	})
	return m, m.samples
}

func (m *Monitor) Stop() {
	close(m.stop)
	m.running.Wait()
}

func Drained(ctx context.Context, show func(time.Time)) {
	stop, samples := make(chan struct{}), make(chan time.Time)
	var running sync.WaitGroup
	running.Go(func() {
		defer close(samples)
		for {
			select {
			case <-stop:
				return
			case now := <-time.After(time.Second):
				samples <- now
			}
		}
	})
	go func() {
		for sample := range samples {
			show(sample)
		}
	}()
	<-ctx.Done()
	close(stop)
	running.Wait()
}
