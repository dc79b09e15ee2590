package goroutines

import (
	"context"

	"example.com/fixtures/neverstop/goroutines/work"
)

func Imported(ctx context.Context, names []string) {
	go work.Each(names)
	go work.Until(ctx)
	go work.Always() // want "has no way out although"
}
