// Loops of a controller's own, outside any reconciler or Runnable.
package loops

import (
	"context"
	"time"

	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/apimachinery/pkg/watch"
	"k8s.io/client-go/util/retry"
)

func Watch(ctx context.Context, names <-chan string, publish func(context.Context, string) error) {
	for {
		select {
		case <-ctx.Done():
			return
		case name := <-names:
			persist(ctx, name, publish)
		}
	}
}

func persist(ctx context.Context, name string, publish func(context.Context, string) error) {
	patient := wait.Backoff{Steps: 30, Duration: time.Second}
	_ = retry.OnError(patient, func(error) bool { return true }, func() error { return publish(ctx, name) }) // want "its loop goes on"
}

func Until(stop <-chan struct{}) {
	wait.Until(func() {
		time.Sleep(5 * time.Second) // want "its loop goes on"
	}, time.Minute, stop)
}

func Connect(ctx context.Context, connect func(context.Context) error) {
	go func() {
		for connect(ctx) != nil {
			time.Sleep(time.Second) // want "its loop goes on"
		}
	}()
}

// Nothing waits for this goroutine, and its sleep ends by itself.
func Unawaited(ctx context.Context) {
	go func() {
		for ctx.Err() == nil {
			time.Sleep(time.Minute)
		}
	}()
}

func Bounded(ctx context.Context, connect func(context.Context) error) {
	go func() {
		for i := 0; i < 5 && connect(ctx) != nil; i++ {
			time.Sleep(time.Second)
		}
	}()
}

// Only a caller can tell what this holds up.
func Helper(context.Context) { time.Sleep(time.Minute) }

func Events(ctx context.Context, w watch.Interface) {
	for range w.ResultChan() {
		time.Sleep(2 * time.Second) // want "its loop goes on"
	}
}

func EventsWithoutContext(w watch.Interface) {
	for range w.ResultChan() {
		time.Sleep(2 * time.Second)
	}
}
