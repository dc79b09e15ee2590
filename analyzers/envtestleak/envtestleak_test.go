package envtestleak_test

import (
	"testing"

	"github.com/shutdownlint/shutdownlint/analyzers/envtestleak"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/ruletest"
)

func TestFixtures(t *testing.T) { ruletest.Run(t, envtestleak.Analyzer, ".", "./envtestleak/...") }
