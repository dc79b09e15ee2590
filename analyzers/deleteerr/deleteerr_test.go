package deleteerr_test

import (
	"strings"
	"testing"

	"github.com/shutdownlint/shutdownlint/analyzers/deleteerr"
)

func TestFuncsRefusesABareName(t *testing.T) {
	err := deleteerr.Analyzer.Flags.Set("funcs", "os.Remove,Purge")
	if err == nil || !strings.Contains(err.Error(), `"Purge"`) {
		t.Errorf("got %v, want an error that names the entry", err)
	}
}
