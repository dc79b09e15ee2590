package report

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/shutdownlint/shutdownlint/internal/catalog"
)

// Whatever the spacing, a well-formed directive gives back its rules and its reason.
func TestDirectiveRoundTrip(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	pick := func(choices ...string) string { return choices[random.IntN(len(choices))] }
	for range 2000 {
		rules := []string{pick(catalog.Names()...)}
		for random.IntN(2) == 0 {
			rules = append(rules, pick(catalog.Names()...))
		}
		reason := pick("why", "a sweep, nightly", "voilà", "see https://example.com/a,b", "managerctx")
		text := ignorePrefix + pick(" ", "\t", "  ") + strings.Join(rules, pick(",", ", ")) + pick(" ", "\t", " // ") + reason + pick("", " ", "\r")
		d := parseDirective(text)
		if d == nil || !slices.Equal(d.Rules, rules) || d.Reason != reason || !d.silences(rules[0]) {
			t.Fatalf("%q parses as %+v", text, d)
		}
	}
}

// No comment makes the parser fail, and none silences a rule without naming it and giving a reason.
func FuzzParseDirective(f *testing.F) {
	for _, seed := range []string{
		ignorePrefix, ignorePrefix + " deleteerr", ignorePrefix + " deleteerr, //", ignorePrefix + " ,, x",
		ignorePrefix + "d deleteerr why", ignorePrefix + " deleteerr,nosuch why", ignorePrefix + " deleteerr why",
		"//nolint", "//nolint:shutdownlinter", "//nolint:a, shutdownlint // why", "// " + linterName,
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		d := parseDirective(text)
		if d == nil || !d.silences("deleteerr") {
			return
		}
		ours := (strings.HasPrefix(text, ignorePrefix) || strings.HasPrefix(text, fileIgnorePrefix)) &&
			strings.Contains(text, "deleteerr") && strings.Trim(d.Reason, "/ \t") != ""
		if nolint := strings.HasPrefix(strings.TrimLeft(text, "/ "), "nolint"); !ours && !nolint {
			t.Errorf("%q silences deleteerr", text)
		}
	})
}

func TestNolintIsReadAsGolangciLintDoes(t *testing.T) {
	for text, want := range map[string]bool{
		"//nolint": true, "// nolint": true, "//nolint // why": true, "//nolint:all": true, "// nolint:shutdownlint": true,
		"//nolint:errcheck, ShutdownLint // why": true, "//nolint:shutdownlint// why": true,
		"//nolint:errcheck": false, "//nolint:errcheck // shutdownlint": false, "//nolint:shutdownlinter": false,
		"//nolinting": false, "/* nolint */": false, "// see //nolint": false,
	} {
		if got := isNolint(text); got != want {
			t.Errorf("%q: got %v", text, got)
		}
	}
}
