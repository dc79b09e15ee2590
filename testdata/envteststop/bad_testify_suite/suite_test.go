// A testify suite keeps its cancel in a field and calls it after Stop.
package operator

import (
	"context"
	"testing"

	"github.com/stretchr/testify/suite"
	"sigs.k8s.io/controller-runtime/pkg/envtest"

	"example.com/fixtures/internal/fixture"
)

type operatorSuite struct {
	suite.Suite
	env    *envtest.Environment
	ctx    context.Context
	cancel context.CancelFunc
}

func TestOperator(t *testing.T) { suite.Run(t, new(operatorSuite)) }

func (s *operatorSuite) SetupSuite() {
	s.ctx, s.cancel = context.WithCancel(context.Background())
	s.env = &envtest.Environment{}
	cfg, err := s.env.Start()
	s.Require().NoError(err)
	go fixture.Manager(cfg).Start(s.ctx)
}

func (s *operatorSuite) TearDownSuite() {
	s.NoError(s.env.Stop()) // want "a manager"
	s.cancel()
}
