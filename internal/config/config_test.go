package config

import (
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/shutdownlint/shutdownlint/internal/finding"
	"github.com/shutdownlint/shutdownlint/internal/ruleset"
)

var home, _ = filepath.Abs("/repo")

func parse(text string) (*File, error) { return Parse(filepath.Join(home, Name), []byte(text)) }

func TestVersion1HoweverItIsSaved(t *testing.T) {
	sample, err := os.ReadFile("testdata/v1.yaml")
	if err != nil {
		t.Fatal(err)
	}
	want := &File{
		Path:     filepath.Join(home, Name),
		Choice:   ruleset.Choice{Enable: []string{"managerwait"}, Disable: []string{"ctxwait"}},
		Options:  []Option{{"resttimeout.timeout", "1m", 7}, {"deleteerr.funcs", "os.Remove,os.RemoveAll", 9}},
		Levels:   map[string]finding.Level{"resttimeout": finding.Error},
		Exclude:  []Exclusion{{Paths: []string{"hack/**", "**/*_gen.go"}}, {[]string{"cmd/migrate/**"}, []string{"resttimeout"}}},
		Baseline: filepath.Join(home, "ci", "baseline.json"),
		Models:   []Model{{"example.com/cloud.Client.Drop", "deletes"}, {"example.com/log.Logger.Die", "logs"}, {"example.com/log.Logger.Die", "exits"}},
	}
	text := string(sample)
	var wide []byte
	for _, unit := range utf16.Encode([]rune("\ufeff" + text)) {
		wide = append(wide, byte(unit), byte(unit>>8))
	}
	for name, text := range map[string]string{
		"as it is":      text,
		"Notepad":       "\ufeff" + strings.ReplaceAll(text, "\n", "\r\n"),
		"PowerShell":    string(wide),
		"closing marks": text + "---\n",
		"no version":    strings.Replace(text, "version: 1", "---", 1),
	} {
		if got, err := parse(text); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %+v, %v", name, got, err)
		}
	}
}

func TestEmptyConfigurations(t *testing.T) {
	want := &File{Path: filepath.Join(home, Name), Levels: map[string]finding.Level{}}
	for _, text := range []string{"", "\ufeff", "\r\n", "# later\n", "---\n", "{}", "enable:\nrules:\n  ctxwait:\nexclude:\nbaseline:\nmodels: []\n"} {
		if got, err := parse(text); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%q: got %+v, %v", text, got, err)
		}
	}
}

func TestFaultsAreNamedWithTheirLine(t *testing.T) {
	for text, want := range map[string]string{
		"#\nenabel: []":                               `:2: unknown key "enabel"; the nearest is "enable"`,
		"linters: []":                                 `:1: unknown key "linters"; want one of version, enable,`,
		"enable:\n- ctxwait\n- deleterr":              `:3: unknown rule "deleterr"; the nearest is "deleteerr"`,
		"enable: []\nenable: []":                      `:2: "enable" is set on line 1 already`,
		"enable: [{ctxwait: true}]":                   `:1: want a single value`,
		"- ctxwait":                                   `:1: want a map`,
		"rules:\n  ctxwiat: {}":                       `:2: unknown rule "ctxwiat"`,
		"rules:\n  ctxwait: false":                    `:2: ctxwait takes a map`,
		"rules:\n  ctxwait: {level: warn}":            `:2: unknown level "warn"; the nearest is "warning"`,
		"rules:\n  resttimeout:\n    strikt: true":    `:3: unknown option "strikt"; the nearest is "strict"`,
		"exclude:\n- rules: [ctxwait]":                `:2: this exclusion has no paths`,
		"exclude:\n- {paths: a, rules: []}":           `:2: the list of rules is empty`,
		"exclude:\n- {paths: a, rules: [x]}":          `:2: unknown rule "x"`,
		"exclude:\n- paths: ['a/[b']":                 `:2: "a/[b" is not a pattern`,
		"exclude:\n- paths: ['!a']":                   `:2: "!a" is not a pattern`,
		"exclude:\n- paths: [**/a.go]":                `put quotes around a pattern that starts with *`,
		"rules:\n\tctxwait: {}":                       `:2: not valid YAML: found character that cannot start any token; indent with spaces`,
		"version:\u00a01\nenable: []":                 `no-break spaces`,
		"models:\n- {func: a.B, effect: delets}":      `:2: unknown effect "delets"; the nearest is "deletes"`,
		"models:\n- {func: Drop, effect: deletes}":    `:2: "Drop" is not of the form import/path.Func`,
		"models:\n- {func: a.Drop*, effect: deletes}": `:2: "a.Drop*" is not of the form`,
		"models:\n- {func: a.B}":                      `:2: a model needs both func and effect`,
		"enable: []\n---\ndisable: []":                `:2: a second document starts here`,
		"version: one":                                `:1: the version is "one"`,
		"plugins: []\nversion: 2":                     `:2: this file has version 2, and this shutdownlint reads up to version 1`,
	} {
		if _, err := parse(text); err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "\n") {
			t.Errorf("%q: got %v, want only %s", text, err, want)
		}
	}
}

func TestExcludes(t *testing.T) {
	for _, pattern := range []string{"hack", "hack/", "./hack/**", "/hack", "./hack/...", `hack\**`, "**/gen", "h*/{gen,other}/*.go"} {
		f, err := parse("exclude: ['" + pattern + "']")
		if err != nil {
			t.Fatal(err)
		}
		for name, want := range map[string]bool{"hack/gen/main.go": true, "hacker/main.go": false, "pkg/hack/main.go": false, "main.go": false} {
			if got := f.Excludes(filepath.Join(home, name), "ctxwait"); got != want {
				t.Errorf("%s excludes %s: %v", pattern, name, got)
			}
		}
	}
}

func TestFind(t *testing.T) {
	root := t.TempDir()
	for _, name := range []string{Name, "repo/.git", "repo/go.mod", "repo/pkg/" + Name, "repo/sub/" + Name, "repo/sub/api/go.mod", "repo/yml/go.mod", "repo/yml/" + otherName} {
		name = filepath.Join(root, name)
		if os.MkdirAll(filepath.Dir(name), 0o700) != nil || os.WriteFile(name, nil, 0o600) != nil {
			t.Fatal("cannot make", name)
		}
	}
	for dir, want := range map[string]string{
		"repo/pkg":        "", // neither below go.mod nor above the repository
		"repo/sub/api/v1": filepath.Join(root, "repo/sub", Name),
		".":               filepath.Join(root, Name),
	} {
		if got, err := Find(filepath.Join(root, dir)); got != want || err != nil {
			t.Errorf("from %s: got %q, %v; want %q", dir, got, err, want)
		}
	}
	if _, err := Find(filepath.Join(root, "repo/yml")); err == nil || !strings.Contains(err.Error(), "rename it") {
		t.Errorf("a file named .yml gives %v", err)
	}
}
