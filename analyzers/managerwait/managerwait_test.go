package managerwait_test

import (
	"testing"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/ruletest"
	"github.com/shutdownlint/shutdownlint/analyzers/managerwait"
)

func TestFixtures(t *testing.T) { ruletest.Run(t, managerwait.Analyzer, ".", "./managerwait/...") }
