package output

import (
	"fmt"
	"io"
	"os"
	"os/exec"
	"path"
	"strings"

	"github.com/shutdownlint/shutdownlint/internal/finding"
)

var (
	escapeData     = strings.NewReplacer("%", "%25")
	escapeProperty = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A", ":", "%3A", ",", "%2C")
)

// writeGitHub prints workflow commands, which GitHub Actions shows as annotations. It shows ten of each level
// a step, and of the others only the message, in the log. So that is the whole line of the text format.
func writeGitHub(w io.Writer, report Report) error {
	var text strings.Builder
	for _, f := range report.Findings {
		fmt.Fprintf(&text, "::%s file=%s,line=%d,col=%d,title=%s::%s\n", f.Level, Printable(escapeProperty.Replace(f.File)),
			f.Line, f.Column, escapeProperty.Replace("shutdownlint: "+f.Rule), escapeData.Replace(oneLine(f)))
	}
	_, err := io.WriteString(w, text.String())
	return err
}

// forGitHub makes a format's paths start at the repository's root while it runs in GitHub Actions,
// which finds no file by a path from a subfolder.
func forGitHub(format Format) Format {
	return func(w io.Writer, report Report) error {
		if os.Getenv("GITHUB_ACTIONS") != "true" {
			return format(w, report)
		}
		prefix, _ := exec.Command("git", "rev-parse", "--show-prefix").Output() // none outside a repository
		original := map[string]string{}
		rooted := report
		rooted.Findings = make([]finding.Finding, len(report.Findings))
		rooted.Source = func(file string) []byte { return report.Source(original[file]) }
		for i, f := range report.Findings {
			rooted.Findings[i] = f.Renamed(func(file string) string {
				renamed := path.Join(strings.TrimSuffix(string(prefix), "\n"), file)
				original[renamed] = file
				return renamed
			})
		}
		return format(w, rooted)
	}
}
