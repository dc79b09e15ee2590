// Package beat does not know that it will be a Runnable.
package beat

import (
	"context"
	"time"
)

type Beat struct{}

func (Beat) Start(context.Context) error {
	for {
		time.Sleep(time.Minute)
	}
}
