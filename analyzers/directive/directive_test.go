package directive_test

import (
	"testing"

	"github.com/shutdownlint/shutdownlint/analyzers/directive"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/ruletest"
)

func TestFixtures(t *testing.T) { ruletest.Run(t, directive.Analyzer, ".", "./directive/...") }
