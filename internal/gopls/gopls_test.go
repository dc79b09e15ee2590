package gopls

import (
	"io"
	"strings"
	"testing"
)

// A whole build is tested by `make test-hosts`.

func TestSuited(t *testing.T) {
	for goVersion, want := range map[string]string{
		"go1.26.8": "v0.23.0", "go1.26.0 X:nodwarf5": "v0.23.0", "go1.27rc1": "v0.24.0", "go1.27.3": "v0.24.0",
	} {
		if got := suited(goVersion); got != want {
			t.Errorf("suited(%q) = %s, want %s", goVersion, got, want)
		}
	}
}

func TestCommandNamesTheFault(t *testing.T) {
	t.Setenv("GOPROXY", "off")
	for args, want := range map[string]string{
		"":                          "usage: shutdownlint gopls -o FILE",
		"-o gopls extra":            "usage: shutdownlint gopls -o FILE",
		"-o gopls -enable directiv": `the nearest is "directive"`,
		"-o gopls -version v0.99.0": "cannot get gopls v0.99.0 (v0.2",
	} {
		if err := Command(strings.Fields(args), io.Discard); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("gopls %s: got %v, want %s", args, err, want)
		}
	}
}
