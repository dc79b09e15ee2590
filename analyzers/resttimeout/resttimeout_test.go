package resttimeout_test

import (
	"testing"

	"github.com/shutdownlint/shutdownlint/analyzers/resttimeout"
)

func TestTimeoutOptionRefuses(t *testing.T) {
	for _, value := range []string{"30", "0s", "-1s", "30ns", "soon"} {
		if err := resttimeout.Analyzer.Flags.Set("timeout", value); err == nil {
			t.Errorf("%q was accepted", value)
		}
	}
}
