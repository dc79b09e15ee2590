package app

import (
	"context"

	"k8s.io/client-go/rest"

	"example.com/fixtures/internal/fixture"
)

func Launch(ctx context.Context, cfg *rest.Config) {
	go fixture.Manager(cfg).Start(ctx)
}
