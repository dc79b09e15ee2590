package finalizererr_test

import (
	"testing"

	"github.com/shutdownlint/shutdownlint/analyzers/finalizererr"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/ruletest"
)

func TestFixtures(t *testing.T) {
	ruletest.Run(t, finalizererr.Analyzer, ".", "./finalizererr/...")
}
