// Cancels that are reached through a library's interface, a pointer or a list of cleanups.
package operator

import (
	"context"
	"io"
	"sync/atomic"
	"testing"

	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/envtest"

	"example.com/fixtures/internal/fixture"
)

type session struct{ cancel func() }

func (s *session) Close() error {
	s.cancel()
	return nil
}

func (s *session) Read([]byte) (int, error) { return 0, io.EOF }

func start(cfg *rest.Config) *session {
	ctx, cancel := context.WithCancel(context.Background())
	go fixture.Manager(cfg).Start(ctx)
	return &session{cancel}
}

func TestCloser(t *testing.T) {
	env := &envtest.Environment{}
	cfg, err := env.Start()
	if err != nil {
		t.Fatal(err)
	}
	defer env.Stop()
	var closer io.Closer = start(cfg)
	defer closer.Close()
}

func TestReadCloser(t *testing.T) {
	env := &envtest.Environment{}
	cfg, err := env.Start()
	if err != nil {
		t.Fatal(err)
	}
	defer env.Stop()
	var closer io.ReadCloser = start(cfg)
	defer closer.Close()
}

func TestPointer(t *testing.T) {
	env := &envtest.Environment{}
	cfg, err := env.Start()
	if err != nil {
		t.Fatal(err)
	}
	var ctx context.Context
	var cancel context.CancelFunc
	var current atomic.Pointer[context.CancelFunc]
	current.Store(&cancel)
	ctx, cancel = context.WithCancel(context.Background())
	go fixture.Manager(cfg).Start(ctx)
	(*current.Load())()
	t.Log(env.Stop())
}

func TestListedBeforeItIsSet(t *testing.T) {
	env := &envtest.Environment{}
	cfg, err := env.Start()
	if err != nil {
		t.Fatal(err)
	}
	var ctx context.Context
	var cancel context.CancelFunc
	steps := []func(){func() { cancel() }}
	ctx, cancel = context.WithCancel(context.Background())
	go fixture.Manager(cfg).Start(ctx)
	for _, step := range steps {
		step()
	}
	t.Log(env.Stop())
}
