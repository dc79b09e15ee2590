package output

import (
	"fmt"
	"io"
	"strconv"
	"strings"
	"unicode"

	"github.com/shutdownlint/shutdownlint/internal/finding"
)

func writeText(w io.Writer, report Report) error {
	var text strings.Builder
	for _, f := range report.Findings {
		text.WriteString(oneLine(f) + "\n")
	}
	_, err := io.WriteString(w, text.String())
	return err
}

func oneLine(f finding.Finding) string {
	return fmt.Sprintf("%s: %s (%s)", position(f.Place), Printable(f.Message), f.Rule)
}

func position(p finding.Place) string {
	return fmt.Sprintf("%s:%d:%d", Printable(p.File), p.Line, p.Column)
}

// Printable escapes control characters but for tabs, so that a file's name or content can neither
// start a line of its own nor steer a terminal.
func Printable(text string) string {
	var safe strings.Builder
	for _, r := range text {
		if r != '\t' && (unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r)) {
			safe.WriteString(strings.Trim(strconv.QuoteRuneToASCII(r), "'"))
		} else {
			safe.WriteRune(r)
		}
	}
	return safe.String()
}
