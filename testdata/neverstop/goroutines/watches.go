package goroutines

import (
	"context"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/apimachinery/pkg/watch"
	"k8s.io/client-go/tools/cache"
)

type polled struct{ events chan watch.Event }

func Polled(ctx context.Context) watch.Interface {
	p := &polled{make(chan watch.Event)}
	go wait.UntilWithContext(ctx, p.poll, time.Second) // want "whose Stop closes and cancels nothing"
	return p
}

func (p *polled) poll(context.Context)           { p.events <- watch.Event{} }
func (p *polled) Stop()                          {}
func (p *polled) ResultChan() <-chan watch.Event { return p.events }

type forwarded struct {
	from   watch.Interface
	events chan watch.Event
}

func Forwarded(from watch.Interface) watch.Interface {
	f := &forwarded{from, make(chan watch.Event)}
	go func() {
		defer close(f.events)
		for event := range from.ResultChan() {
			f.events <- event // want "blocks here for ever"
		}
	}()
	return f
}

func (f *forwarded) Stop()                          { f.from.Stop() }
func (f *forwarded) ResultChan() <-chan watch.Event { return f.events }

type careful struct {
	stop   chan struct{}
	events chan watch.Event
}

func Careful(from watch.Interface) watch.Interface {
	c := &careful{make(chan struct{}), make(chan watch.Event)}
	go func() {
		defer from.Stop()
		for event := range from.ResultChan() {
			select {
			case c.events <- event:
			case <-c.stop:
				return
			}
		}
	}()
	return c
}

func (c *careful) Stop()                          { close(c.stop) }
func (c *careful) ResultChan() <-chan watch.Event { return c.events }

func Sharded(all cache.Watcher, keep watch.FilterFunc) *cache.ListWatch {
	return &cache.ListWatch{WatchFunc: func(options metav1.ListOptions) (watch.Interface, error) {
		w, err := all.Watch(options)
		if err != nil {
			return nil, err
		}
		return watch.Filter(w, keep), nil // want "a reflector stops this watch"
	}}
}

// Narrowed is for a caller that may drain it.
func Narrowed(w watch.Interface, keep watch.FilterFunc) watch.Interface { return watch.Filter(w, keep) }
