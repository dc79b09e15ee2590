package deleteerr_test

import (
	"strings"
	"testing"

	"github.com/shutdownlint/shutdownlint/analyzers/deleteerr"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/ruletest"
)

func TestFixtures(t *testing.T) {
	ruletest.SetOption(t, deleteerr.Analyzer, "funcs", "(example.com/fixtures/deleteerr/helpers/cloud.API).Purge")
	ruletest.Run(t, deleteerr.Analyzer, ".", "./deleteerr/...")
}

func TestFuncsRefusesABareName(t *testing.T) {
	err := deleteerr.Analyzer.Flags.Set("funcs", "os.Remove,Purge")
	if err == nil || !strings.Contains(err.Error(), `"Purge"`) {
		t.Errorf("got %v, want an error that names the entry", err)
	}
}
