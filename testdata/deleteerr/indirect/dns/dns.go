// Package dns stands between the reconciler and an outside SDK.
package dns

import (
	"context"
	"errors"
	"log"
)

var ErrNoZone = errors.New("no such zone")

type MissingError struct{ Code int }

func (*MissingError) Error() string { return "missing" }

type SDK interface {
	DeleteZone(ctx context.Context, name string) error
	RevokeKey(ctx context.Context, name string) error
	UpgradeRelease(ctx context.Context, name string) error
}

type Careless struct{ SDK }

func (c Careless) Close(ctx context.Context, name string) error {
	if err := c.DeleteZone(ctx, name); err != nil {
		log.Print(err)
	}
	return nil
}

type Careful struct{ SDK }

func (c Careful) Close(ctx context.Context, name string) error { return c.DeleteZone(ctx, name) }
