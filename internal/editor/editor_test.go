package editor

import (
	"os"
	"path/filepath"
	"runtime"
	"sync"
	"testing"

	"github.com/shutdownlint/shutdownlint/analyzers/deletegate"
	"github.com/shutdownlint/shutdownlint/analyzers/resttimeout"
	"github.com/shutdownlint/shutdownlint/internal/config"
)

func module(t *testing.T, configuration string) string {
	dir := t.TempDir()
	for name, text := range map[string]string{"go.mod": "", config.Name: configuration} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

func TestModulesSideBySideKeepTheirOwnOptions(t *testing.T) {
	h, timeout := New(nil, nil, nil), resttimeout.Analyzer.Flags.Lookup("timeout").Value
	var packages sync.WaitGroup
	for dir, want := range map[string]string{
		module(t, "rules: {resttimeout: {timeout: 5s}}"): "5s",
		module(t, "rules: {resttimeout: {timeout: 7s}}"): "7s",
		module(t, ""): "30s",
	} {
		for range 20 {
			packages.Go(func() {
				_, leave := h.Enter(dir, nil)
				defer leave()
				if runtime.Gosched(); timeout.String() != want {
					t.Errorf("the option is %s, want %s", timeout, want)
				}
			})
		}
	}
	packages.Wait()
}

func TestTheEditorOutweighsTheBuildWhichOutweighsTheFile(t *testing.T) {
	h, dir := New([]string{"sigterm"}, []string{"stoperr"}, nil), module(t, "disable: [ctxwait, sigterm, tombstone]")
	analyses := map[string]bool{"tombstone": true, "deleteerr": false}
	for rule, want := range map[string]bool{
		"managerctx": true, "managerwait": false, "ctxwait": false, "sigterm": true, "stoperr": false, "tombstone": true, "deleteerr": false,
	} {
		if _, _, shown := h.Present(dir, rule, rule, manual, analyses); shown != want {
			t.Errorf("%s is shown: %v", rule, shown)
		}
	}
	if link, isError, shown := h.Present(dir, "ctxwait", "default", "https://example.com/#error", nil); link != "https://example.com/#error" || isError || !shown {
		t.Errorf("another analyzer's diagnostic becomes %s, %v, %v", link, isError, shown)
	}
}

func TestSwitchingARuleOnWidensIt(t *testing.T) {
	h, dir := New(nil, nil, nil), module(t, "")
	for want, analyses := range map[string]map[string]bool{"false": nil, "true": {"deletegate": true}} {
		_, leave := h.Enter(dir, analyses)
		if got := deletegate.Analyzer.Flags.Lookup("strict").Value.String(); got != want {
			t.Errorf("with %v, strict is %s", analyses, got)
		}
		leave()
	}
}
