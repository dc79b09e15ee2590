// Both suites take their environment from an embedded one. Only the first cancels after each subtest.
package operator

import (
	"context"
	"testing"

	"github.com/stretchr/testify/suite"
	"sigs.k8s.io/controller-runtime/pkg/envtest"

	"example.com/fixtures/internal/fixture"
)

type base struct {
	suite.Suite
	env    *envtest.Environment
	cancel context.CancelFunc
}

func (b *base) SetupSuite() {
	b.env = &envtest.Environment{}
	_, err := b.env.Start()
	b.Require().NoError(err)
}

func (b *base) SetupSubTest() {
	var ctx context.Context
	ctx, b.cancel = context.WithCancel(context.Background())
	go fixture.Manager(b.env.Config).Start(ctx)
}

type tidy struct{ base }

func TestTidy(t *testing.T) { suite.Run(t, new(tidy)) }

func (s *tidy) TestRestarts() { s.Run("first", func() {}) }

func (s *tidy) TearDownSubTest() { s.cancel() }

func (s *tidy) TearDownSuite() { s.NoError(s.env.Stop()) }

type forgetful struct{ base }

func TestForgetful(t *testing.T) { suite.Run(t, new(forgetful)) }

func (s *forgetful) TestRestarts() { s.Run("first", func() {}) }

func (s *forgetful) TearDownSuite() {
	s.NoError(s.env.Stop()) // want "a manager"
}
