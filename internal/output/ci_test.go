package output

import (
	"bytes"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/shutdownlint/shutdownlint/analyzers"
	"github.com/shutdownlint/shutdownlint/internal/finding"
)

// ciOutput prints findings whose files all hold src.
func ciOutput(t *testing.T, format Format, src string, findings ...finding.Finding) []byte {
	t.Helper()
	var out bytes.Buffer
	report := Report{Findings: findings, Rules: analyzers.Default(), Source: func(string) []byte { return []byte(src) }}
	if err := format(&out, report); err != nil {
		t.Fatal(err)
	}
	return out.Bytes()
}

func sarifRunOf(t *testing.T, src string, findings ...finding.Finding) sarifRun {
	t.Helper()
	var log sarifLog
	if err := json.Unmarshal(ciOutput(t, writeSARIF, src, findings...), &log); err != nil {
		t.Fatal(err)
	}
	return log.Runs[0]
}

func findingAt(file string, line, column int, message string) finding.Finding {
	return finding.Finding{
		Rule: "directive", Place: finding.Place{File: file, Line: line, Column: column, Message: message},
		Traits: finding.Traits{Level: finding.Warning, Fingerprint: "0123:1"},
	}
}

func TestGitHubKeepsTextAsText(t *testing.T) {
	got := string(ciOutput(t, writeGitHub, "", findingAt("a,b:c%\n\x1b.go", 3, 2, "100%\n::stop-commands::x")))
	const want = `::warning file=a%2Cb%3Ac%25%0A\x1b.go,line=3,col=2,title=shutdownlint%3A directive::` +
		`a,b:c%25\n\x1b.go:3:2: 100%25\n::stop-commands::x (directive)` + "\n"
	if got != want {
		t.Errorf("got  %swant %s", got, want)
	}
}

func TestPathsStartAtTheRepositoryInGitHubActions(t *testing.T) {
	if _, err := exec.LookPath("git"); err != nil {
		t.Skip("needs git")
	}
	root := t.TempDir()
	if err := os.Mkdir(filepath.Join(root, "operator"), 0o700); err != nil {
		t.Fatal(err)
	}
	if err := exec.CommandContext(t.Context(), "git", "init", "--quiet", root).Run(); err != nil {
		t.Fatal(err)
	}
	t.Chdir(filepath.Join(root, "operator"))
	t.Setenv("GITHUB_ACTIONS", "true")
	for _, format := range []string{"github", "sarif"} {
		if out := ciOutput(t, Formats[format], "", findingAt("main.go", 1, 1, "m")); !bytes.Contains(out, []byte("operator/main.go")) {
			t.Errorf("%s: the path does not start at the repository:\n%s", format, out)
		}
	}
}

func TestSARIFKeepsTextAsText(t *testing.T) {
	result := sarifRunOf(t, "", findingAt("c:a b#é%.go", 1, 1, "[x](https://example.com) {0}")).Results[0]
	if got, want := result.Locations[0].Physical.Artifact.URI, "./c:a%20b%23%C3%A9%25.go"; got != want {
		t.Errorf("the URI is %s, want %s", got, want)
	}
	if got, want := result.Message.Text, `[x\](https://example.com) {{0}}`; got != want {
		t.Errorf("the message is %s, want %s", got, want)
	}
}

func TestSARIFCountsColumnsInUTF16(t *testing.T) {
	const src = "\ufeffa()\r\n/* é😀 */ b()\r\n"
	b := strings.Index(src, "b()")
	second := findingAt("a.go", 2, b-strings.Index(src, "\n"), "m")
	second.Fix = &finding.Fix{Message: "fix", Edits: []finding.Edit{{File: "a.go", Start: b, End: b + 1, Text: "c"}}}
	results := sarifRunOf(t, src, findingAt("a.go", 1, 4, "m"), second).Results

	for i, want := range []int{1, 11} {
		if got := results[i].Locations[0].Physical.Region.StartColumn; got != want {
			t.Errorf("finding %d is in column %d, want %d", i, got, want)
		}
	}
	r := results[1].Fixes[0].Changes[0].Replacements[0].DeletedRegion
	got := []int{r.StartLine, r.StartColumn, r.EndLine, r.EndColumn, *r.ByteOffset, *r.ByteLength}
	if want := []int{2, 11, 2, 12, b, 1}; !slices.Equal(got, want) {
		t.Errorf("the edit spans %v, want %v", got, want)
	}
}

func TestSARIFFingerprintsSurviveMovedLines(t *testing.T) {
	prints := func(src string, lines ...int) (all []string) {
		var findings []finding.Finding
		for _, line := range lines {
			findings = append(findings, findingAt("a.go", line, 1, "m"))
		}
		for _, result := range sarifRunOf(t, src, findings...).Results {
			all = append(all, result.PartialFingerprints["shutdownlintLine/v1"])
		}
		return all
	}
	before := prints("a()\nb()\na()\n", 1, 2, 3)
	if after := prints("// new\n\ta()\r\n\nb()\na()\n", 2, 4, 5); !slices.Equal(before, after) {
		t.Errorf("%v became %v", before, after)
	}
	if slices.Sort(before); len(slices.Compact(before)) != 3 {
		t.Errorf("two findings share a fingerprint: %v", before)
	}
}

func TestSARIFHasEachRulesHelp(t *testing.T) {
	rules := sarifRunOf(t, "").Tool.Driver.Rules
	for i, rule := range analyzers.Default() {
		if rules[i].ID != rule.Name || !strings.Contains(rules[i].Help.Markdown, "## Why it matters") {
			t.Errorf("no help for %s", rule.Name)
		}
	}
}

func TestSARIFHasTheLevelAndTheFingerprintThatGitHubReads(t *testing.T) {
	result := sarifRunOf(t, "", findingAt("a.go", 1, 1, "m")).Results[0]
	if result.Level != "warning" || result.PartialFingerprints["primaryLocationLineHash"] != "0123:1" {
		t.Errorf("got %+v", result)
	}
}

func TestGitAppliesTheDiffOfAnyName(t *testing.T) {
	if _, err := exec.LookPath("git"); err != nil || runtime.GOOS == "windows" {
		t.Skip("needs git, and a file system that takes any name")
	}
	t.Chdir(t.TempDir())
	for _, name := range []string{"plain.go", "é.go", "a b.go", "a\tb.go", `"a".go`, `a\b.go`, "a\nb\x1bé.go"} {
		if err := os.WriteFile(name, []byte("old\n"), 0o600); err != nil {
			t.Fatal(err)
		}
		patch := Diff(name, []byte("old\n"), []byte("new\n"))
		apply := exec.CommandContext(t.Context(), "git", "apply")
		apply.Stdin = bytes.NewReader(patch)
		out, err := apply.CombinedOutput()
		if now, _ := os.ReadFile(name); err != nil || string(now) != "new\n" || bytes.Contains(patch, []byte("\x1b")) {
			t.Errorf("%q: %v: %s\n%s", name, err, out, patch)
		}
	}
}
