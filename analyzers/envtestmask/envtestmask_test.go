package envtestmask_test

import (
	"testing"

	"github.com/shutdownlint/shutdownlint/analyzers/envtestmask"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/ruletest"
)

func TestFixtures(t *testing.T) { ruletest.Run(t, envtestmask.Analyzer, ".", "./envtestmask/...") }
