package output

import (
	"fmt"
	"io"
	"strings"
	"unicode"

	"github.com/shutdownlint/shutdownlint/internal/finding"
)

// The SGR codes of the parts of a finding.
const (
	stylePosition = "1"
	styleError    = "1;31"
	styleWarning  = "1;33"
	styleRelated  = "36"
	styleFix      = "32"
	styleQuiet    = "2"
)

// context is how many characters of a source line are shown ahead of a place, in it, and behind it.
const context = 80

// A Terminal is the text format for people: with source lines, related places and a count.
type Terminal struct {
	Colour bool
	Fixed  int // how many fixes this run has made
}

// Write is the terminal's Format.
func (t Terminal) Write(w io.Writer, report Report) error {
	var text strings.Builder
	for _, f := range report.Findings {
		style := styleError
		if f.Level == finding.Warning {
			style = styleWarning
		}
		fmt.Fprintf(&text, "%s %s %s %s\n", t.paint(stylePosition, position(f.Place)+":"), t.paint(style, string(f.Level)+":"),
			Printable(f.Message), t.paint(style, "("+f.Rule+")"))
		text.WriteString(t.excerpt(report.Source(f.File), f.Place, style, "^"))
		for _, related := range f.Related {
			fmt.Fprintf(&text, "  %s %s\n", t.paint(styleRelated, position(related)+":"), Printable(related.Message))
			text.WriteString(t.excerpt(report.Source(related.File), related, styleRelated, "-"))
		}
		if f.Fix != nil {
			fmt.Fprintf(&text, "  %s %s\n", t.paint(styleFix, "fix:"), Printable(f.Fix.Message))
		} else if f.NoFix != "" {
			fmt.Fprintf(&text, "  %s %s\n", t.paint(styleQuiet, "no fix:"), Printable(f.NoFix))
		}
		text.WriteString("\n")
	}
	_, err := fmt.Fprintln(w, text.String()+t.paint(stylePosition, t.summary(report)))
	return err
}

func (t Terminal) paint(style, text string) string {
	if !t.Colour {
		return text
	}
	return "\x1b[" + style + "m" + text + "\x1b[0m"
}

// excerpt shows a place's first line, without its indentation, and marks the place under it.
func (t Terminal) excerpt(src []byte, at finding.Place, style, mark string) string {
	line := finding.Line(src, at.Line)
	start, end := max(at.Column-1, 0), len(line)
	if start >= end {
		return ""
	}
	if at.EndLine == at.Line {
		end = min(max(at.EndColumn-1, start), end)
	}
	before := []rune(display(strings.TrimLeft(line[:start], " \t\uFEFF")))
	if len(before) > context {
		before = append([]rune("…"), before[len(before)-context:]...)
	}
	marked := clip(display(line[start:end]))
	gutter := fmt.Sprintf("%6d | ", at.Line)
	return fmt.Sprintf("%s%s%s%s\n%s%s%s\n",
		t.paint(styleQuiet, gutter), string(before), marked, clip(display(line[end:])),
		t.paint(styleQuiet, fmt.Sprintf("%*s", len(gutter), "| ")), strings.Repeat(" ", width(string(before))),
		t.paint(style, strings.Repeat(mark, max(1, width(marked)))))
}

func display(source string) string { return Printable(strings.ReplaceAll(source, "\t", " ")) }

func clip(text string) string {
	if runes := []rune(text); len(runes) > context {
		return string(runes[:context]) + "…"
	}
	return text
}

// width counts a terminal's cells.
func width(text string) (cells int) {
	for _, r := range text {
		switch {
		case unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul):
			cells += 2
		case !unicode.Is(unicode.Mn, r):
			cells++
		}
	}
	return cells
}

func (t Terminal) summary(report Report) string {
	fixable, warnings := 0, 0
	for _, f := range report.Findings {
		if f.Fix != nil {
			fixable++
		}
		if f.Level == finding.Warning {
			warnings++
		}
	}
	summary := Count(len(report.Findings), "finding", "findings")
	if t.Fixed > 0 {
		summary = fmt.Sprintf("%s made; %s left", Count(t.Fixed, "fix", "fixes"), summary)
	}
	if warnings > 0 {
		summary += fmt.Sprintf(" (%s, %s)", Count(len(report.Findings)-warnings, "error", "errors"), Count(warnings, "warning", "warnings"))
	}
	if len(report.Findings) > 0 {
		summary += fmt.Sprintf("; -fix can repair %d", fixable)
	}
	if len(report.Problems) > 0 {
		summary += "; incomplete, see the errors above"
	}
	return summary
}

// Count spells a number of things.
func Count(n int, one, many string) string {
	switch n {
	case 0:
		return "no " + many
	case 1:
		return "1 " + one
	}
	return fmt.Sprintf("%d %s", n, many)
}
