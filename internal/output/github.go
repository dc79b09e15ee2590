package output

import (
	"fmt"
	"io"
	"strings"
)

var (
	escapeData     = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A")
	escapeProperty = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A", ":", "%3A", ",", "%2C")
)

// writeGitHub prints workflow commands, which GitHub Actions shows as annotations.
func writeGitHub(w io.Writer, report Report) error {
	var text strings.Builder
	for _, f := range report.Findings {
		fmt.Fprintf(&text, "::error file=%s,line=%d,col=%d,title=%s::%s\n", escapeProperty.Replace(f.File),
			f.Line, f.Column, escapeProperty.Replace("shutdownlint: "+f.Rule), escapeData.Replace(Printable(f.Message)))
	}
	_, err := io.WriteString(w, text.String())
	return err
}
