package output

import (
	"fmt"
	"io"
	"strings"
	"sync/atomic"
	"time"
)

const (
	progressDelay    = time.Second
	progressInterval = 100 * time.Millisecond
)

// A Progress is one line on a terminal that counts packages. It appears only if the work takes a while.
type Progress struct {
	line       atomic.Pointer[string]
	stop, gone chan struct{}
}

// StartProgress returns a Progress that must be stopped before anything else writes to the terminal.
func StartProgress(w io.Writer) *Progress {
	p := &Progress{stop: make(chan struct{}), gone: make(chan struct{})}
	p.line.Store(new("shutdownlint: listing packages"))
	go p.draw(w)
	return p
}

// Set says how far the work is.
func (p *Progress) Set(done, total int) {
	p.line.Store(new(fmt.Sprintf("shutdownlint: checking packages, %d of %d", done, total)))
}

// Stop erases the line.
func (p *Progress) Stop() {
	close(p.stop)
	<-p.gone
}

func (p *Progress) draw(w io.Writer) {
	defer close(p.gone)
	drawn := 0
	for wait := progressDelay; ; wait = progressInterval {
		select {
		case <-time.After(wait):
			line := *p.line.Load()
			drawn = max(drawn, len(line))
			fmt.Fprintf(w, "\r%-*s", drawn, line)
		case <-p.stop:
			if drawn > 0 {
				fmt.Fprintf(w, "\r%s\r", strings.Repeat(" ", drawn))
			}
			return
		}
	}
}
