package neverstop_test

import (
	"testing"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/ruletest"
	"github.com/shutdownlint/shutdownlint/analyzers/neverstop"
)

func TestFixtures(t *testing.T) { ruletest.Run(t, neverstop.Analyzer, ".", "./neverstop/...") }
