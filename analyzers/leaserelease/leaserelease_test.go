package leaserelease_test

import (
	"testing"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/ruletest"
	"github.com/shutdownlint/shutdownlint/analyzers/leaserelease"
)

func TestRule(t *testing.T) { ruletest.Run(t, leaserelease.Analyzer, ".", "./leaserelease/...") }
