// Package limit records where an analysis gave up, so that such code never passes for clean.
package limit

import (
	"go/token"
	"reflect"
	"sync"

	"golang.org/x/tools/go/analysis"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/source"
)

// Category is that of the diagnostics that name a limit. They are no findings: the command turns them
// into exit code 2.
const Category = "incomplete"

// Analyzer is what a user of this package must require.
var Analyzer = &analysis.Analyzer{
	Name:       "shutdownlintlimits",
	Doc:        "collect the places where an analysis gave up",
	ResultType: reflect.TypeFor[*log](),
	Run:        func(*analysis.Pass) (any, error) { return &log{seen: map[place]bool{}}, nil },
}

type place struct {
	pos     token.Pos
	message string
}

// A log is shared by the analyzers of one package, which may run side by side.
type log struct {
	sync.Mutex
	seen    map[place]bool
	pending []place
}

// Reached notes that an analysis gave up at a position of the pass's package. The message says what
// was not analysed, which limit it met, and what the user can do.
func Reached(pass *analysis.Pass, pos token.Pos, message string) {
	if source.FileAt(pass, pos) == nil {
		pos = pass.Files[0].Package // hosts drop a diagnostic that stands nowhere, as the initializer does
	}
	l := pass.ResultOf[Analyzer].(*log)
	l.Lock()
	defer l.Unlock()
	if at := (place{pos, message}); !l.seen[at] {
		l.seen[at], l.pending = true, append(l.pending, at)
	}
}

// Report makes a diagnostic of each place that no other rule has reported yet.
func Report(pass *analysis.Pass) {
	l := pass.ResultOf[Analyzer].(*log)
	l.Lock()
	defer l.Unlock()
	for _, at := range l.pending {
		pass.Report(analysis.Diagnostic{Pos: at.pos, Category: Category, Message: at.message})
	}
	l.pending = nil
}
