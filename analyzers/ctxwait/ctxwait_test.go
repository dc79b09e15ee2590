package ctxwait_test

import (
	"testing"

	"github.com/shutdownlint/shutdownlint/analyzers/ctxwait"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/ruletest"
)

func TestFixtures(t *testing.T) {
	ruletest.Run(t, ctxwait.Analyzer, ".", "./ctxwait/...")
}
