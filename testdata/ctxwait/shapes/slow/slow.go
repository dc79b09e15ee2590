// Package slow waits, and knows of no controller.
package slow

import (
	"context"
	"time"

	"k8s.io/apimachinery/pkg/util/wait"
)

func Settle() { time.Sleep(5 * time.Second) }

func Await(ctx context.Context, ready wait.ConditionWithContextFunc) error {
	return wait.PollUntilContextTimeout(ctx, time.Second, time.Minute, true, ready)
}

type Warmer struct{}

func (Warmer) Start(context.Context) error {
	time.Sleep(time.Minute)
	return nil
}
