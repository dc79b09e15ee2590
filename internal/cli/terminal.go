package cli

import (
	"os"

	"golang.org/x/term"

	"github.com/shutdownlint/shutdownlint/internal/output"
)

func isTerminal(file *os.File) bool { return term.IsTerminal(int(file.Fd())) }

func isDumb() bool { return os.Getenv("TERM") == "dumb" }

func (l *linter) formatter() output.Format {
	if l.format == "text" && isTerminal(os.Stdout) {
		return output.Terminal{Colour: os.Getenv("NO_COLOR") == "" && !isDumb(), Fixed: l.fixed}.Write
	}
	return output.Formats[l.format]
}
