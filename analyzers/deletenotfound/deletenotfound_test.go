package deletenotfound_test

import (
	"testing"

	"github.com/shutdownlint/shutdownlint/analyzers/deletenotfound"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/ruletest"
)

func TestFixtures(t *testing.T) {
	ruletest.Run(t, deletenotfound.Analyzer, ".", "./deletenotfound/...")
}
