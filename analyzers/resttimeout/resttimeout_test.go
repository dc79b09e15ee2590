package resttimeout_test

import (
	"testing"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/ruletest"
	"github.com/shutdownlint/shutdownlint/analyzers/resttimeout"
)

func TestDefault(t *testing.T) {
	ruletest.Run(t, resttimeout.Analyzer, ".", "./resttimeout/...")
}

func TestStrict(t *testing.T) {
	ruletest.SetOption(t, resttimeout.Analyzer, "strict", "true")
	ruletest.SetOption(t, resttimeout.Analyzer, "timeout", "2m")
	ruletest.Run(t, resttimeout.Analyzer, ".", "./options/resttimeout/...")
}

func TestTimeoutOptionRefuses(t *testing.T) {
	for _, value := range []string{"30", "0s", "-1s", "30ns", "soon"} {
		if err := resttimeout.Analyzer.Flags.Set("timeout", value); err == nil {
			t.Errorf("%q was accepted", value)
		}
	}
}

func TestOldLibraries(t *testing.T) {
	ruletest.Run(t, resttimeout.Analyzer, "legacy", "./resttimeout/...")
}
