// A benchmark cancels only the last manager that its set-up starts, so no one variable will do.
package bench

import (
	"context"
	"log"
	"testing"

	"sigs.k8s.io/controller-runtime/pkg/envtest"

	"example.com/fixtures/internal/fixture"
)

var env = &envtest.Environment{}

func TestMain(m *testing.M) {
	log.Print(env.Start())
	m.Run()
	log.Print(env.Stop()) // want "a manager"
}

func setUp(b *testing.B) func() {
	b.Helper()
	ctx, cancel := context.WithCancel(context.Background())
	go fixture.Manager(env.Config).Start(ctx)
	return cancel
}

func BenchmarkWarm(b *testing.B) {
	setUp(b)
	defer setUp(b)()
}
