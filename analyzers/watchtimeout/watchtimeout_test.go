package watchtimeout_test

import (
	"testing"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/ruletest"
	"github.com/shutdownlint/shutdownlint/analyzers/watchtimeout"
)

func TestRule(t *testing.T) { ruletest.Run(t, watchtimeout.Analyzer, ".", "./watchtimeout/...") }
