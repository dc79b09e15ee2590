package sigterm_test

import (
	"testing"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/ruletest"
	"github.com/shutdownlint/shutdownlint/analyzers/sigterm"
)

func TestRule(t *testing.T) { ruletest.Run(t, sigterm.Analyzer, ".", "./sigterm/...") }

func TestOldLibraries(t *testing.T) { ruletest.Run(t, sigterm.Analyzer, "legacy", "./sigterm/...") }
