package queueshutdown_test

import (
	"testing"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/ruletest"
	"github.com/shutdownlint/shutdownlint/analyzers/queueshutdown"
)

func TestRule(t *testing.T) { ruletest.Run(t, queueshutdown.Analyzer, ".", "./queueshutdown/...") }

func TestOldLibraries(t *testing.T) {
	ruletest.Run(t, queueshutdown.Analyzer, "legacy", "./queueshutdown/...")
}
