package envteststop_test

import (
	"testing"

	"github.com/shutdownlint/shutdownlint/analyzers/envteststop"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/ruletest"
)

func TestFixtures(t *testing.T) { ruletest.Run(t, envteststop.Analyzer, ".", "./envteststop/...") }

func TestStopChannels(t *testing.T) {
	ruletest.Run(t, envteststop.Analyzer, "legacy", "./envteststop/...")
}
