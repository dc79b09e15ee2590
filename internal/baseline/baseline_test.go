package baseline

import (
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/shutdownlint/shutdownlint/internal/finding"
)

func sample(t *testing.T) string {
	text, err := os.ReadFile("testdata/v1.json")
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func TestVersion1HoweverItIsSaved(t *testing.T) {
	text := sample(t)
	want := []Entry{
		{"a/a.go", "", "directive", "0123456789abcdef:1", ""},
		{"b.go", "Reconciler.Reconcile", "deleteerr", "fedcba9876543210:1", "aaaa - bbbb cccc"},
	}
	for _, saved := range []string{text, "\ufeff" + strings.ReplaceAll(text, "\n", "\r\n"), strings.ReplaceAll(text, `","`, "\",\n\t\"")} {
		b, err := Parse("b.json", []byte(saved))
		if err != nil || !reflect.DeepEqual(b.Entries, want) {
			t.Fatalf("%q: got %+v, %v", saved, b, err)
		}
		if slices.Reverse(b.Entries); string(b.Text()) != text {
			t.Errorf("it is written back as\n%s", b.Text())
		}
	}
	if b, err := Parse("b.json", new(Baseline).Text()); err != nil || len(b.Entries) > 0 {
		t.Errorf("one with no entry is read back as %v, %v", b, err)
	}
}

func TestDamageIsNeverAnEmptyBaseline(t *testing.T) {
	text := sample(t)
	for cut := range len(strings.TrimSpace(text)) {
		if _, err := Parse("b.json", []byte(text[:cut])); err == nil {
			t.Errorf("the first %d bytes pass", cut)
		}
	}
	for damaged, want := range map[string]string{
		`null`:                              `lacks "version" or "findings"`,
		`{"version": 1}`:                    `lacks "version" or "findings"`,
		`{"findings": []}`:                  `lacks "version" or "findings"`,
		`[{"rule": "deleteerr"}]`:           `b.json:1: this is no baseline, or a damaged one: an unexpected array`,
		`{"version": 1, "findings": [{}]}`:  `entry 1 lacks`,
		`{"version": 2, "findings": "new"}`: `has version 2, and this shutdownlint reads up to version 1`,
		text + text:                         `b.json:8: this is no baseline`,
		strings.Replace(text, "    {", "<<<<<<< HEAD\n", 1): `b.json:4: the baseline has a merge conflict`,
	} {
		if _, err := Parse("b.json", []byte(damaged)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", damaged, err, want)
		}
	}
}

func TestAnEntryTakesTheTwinThatItStoodFor(t *testing.T) {
	twin := func(fingerprint, context string) finding.Finding {
		return finding.Finding{Traits: finding.Traits{Fingerprint: fingerprint, Context: context}}
	}
	b := &Baseline{Entries: []Entry{{Fingerprint: "h:1", Context: "s p n o"}}}
	for name, test := range map[string]struct {
		findings []finding.Finding
		fresh    string
	}{
		"a twin ahead":        {[]finding.Finding{twin("h:1", "s - s o"), twin("h:2", "s s n o")}, "h:1"},
		"a twin behind":       {[]finding.Finding{twin("h:1", "s p s o"), twin("h:2", "s s - o")}, "h:2"},
		"another statement":   {[]finding.Finding{twin("h:1", "x p n o"), twin("h:2", "s - - -")}, "h:1"},
		"all alike":           {[]finding.Finding{twin("h:1", "s p n o"), twin("h:2", "s p n o")}, "h:2"},
		"all else is changed": {[]finding.Finding{twin("h:1", "w x y z"), twin("other:1", "s p n o")}, "other:1"},
	} {
		if fresh, matched := b.Match(test.findings); len(fresh) != 1 || fresh[0].Fingerprint != test.fresh || len(matched) != 1 {
			t.Errorf("%s: %v is new, want %s", name, fresh, test.fresh)
		}
	}
}
