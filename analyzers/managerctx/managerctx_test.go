package managerctx_test

import (
	"testing"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/ruletest"
	"github.com/shutdownlint/shutdownlint/analyzers/managerctx"
)

func TestFixtures(t *testing.T) { ruletest.Run(t, managerctx.Analyzer, ".", "./managerctx/...") }

func TestStopChannels(t *testing.T) {
	ruletest.Run(t, managerctx.Analyzer, "legacy", "./managerctx/...")
}
