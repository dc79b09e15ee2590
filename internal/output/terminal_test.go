package output

import (
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/shutdownlint/shutdownlint/internal/finding"
)

func TestTerminal(t *testing.T) {
	const src = "package p\r\n\r\n\tctx := make(\r\n\t\t_ = \"名é\"; stop() // \x1b[2J\r\n"
	at := func(line, column, endLine, endColumn int, message string) finding.Place {
		return finding.Place{File: "p.go", Line: line, Column: column, EndLine: endLine, EndColumn: endColumn, Message: message}
	}
	report := Report{
		Source: func(string) []byte { return []byte(src) },
		Findings: []finding.Finding{
			{Rule: "a", Traits: finding.Traits{Level: finding.Error}, Place: at(4, 16, 4, 22, "too early"), Related: []finding.Place{at(3, 9, 4, 2, "made here")}, Fix: &finding.Fix{Message: "cancel first"}},
			{Rule: "b", Traits: finding.Traits{Level: finding.Warning}, Place: at(99, 1, 99, 1, "behind a line directive")},
		},
	}
	const want = `p.go:4:16: error: too early (a)
     4 | _ = "名é"; stop() // \x1b[2J
       |            ^^^^^^
  p.go:3:9: made here
     3 | ctx := make(
       |        -----
  fix: cancel first

p.go:99:1: warning: behind a line directive (b)

2 findings (1 error, 1 warning); -fix can repair 1
`
	var got strings.Builder
	if err := (Terminal{}).Write(&got, report); err != nil || got.String() != want {
		t.Errorf("got %v and\n%s\nwant\n%s", err, &got, want)
	}
}

func TestTextKeepsAFindingOnOneLine(t *testing.T) {
	var got strings.Builder
	err := writeText(&got, Report{Findings: []finding.Finding{
		{Rule: "a", Place: finding.Place{File: "é\n.go", Line: 1, Column: 2, Message: "100%\r\x1b[0m"}},
	}})
	if want := `é\n.go:1:2: 100%\r\x1b[0m (a)` + "\n"; err != nil || got.String() != want {
		t.Errorf("got %q, %v", &got, err)
	}
}

func TestProgressShowsOnlyWhenSlow(t *testing.T) {
	const line = "shutdownlint: checking packages, 1 of 2"
	for wait, want := range map[time.Duration]string{
		progressDelay / 2:                  "",
		progressDelay + progressInterval/2: "\r" + line + "\r" + strings.Repeat(" ", len(line)) + "\r",
	} {
		synctest.Test(t, func(t *testing.T) {
			var got strings.Builder
			progress := StartProgress(&got)
			progress.Set(1, 2)
			time.Sleep(wait)
			progress.Stop()
			if got.String() != want {
				t.Errorf("after %v: %q", wait, &got)
			}
		})
	}
}
