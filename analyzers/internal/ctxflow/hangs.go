package ctxflow

import (
	"slices"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/callgraph"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/mir"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
)

// A Hang is a place where a goroutine is still blocked or running once the stop has been given.
type Hang struct {
	Kind HangKind
	At   *mir.Node
	// Site is the last node of the graph's own unit on the way there, or where that unit adds the Runnable.
	Site *mir.Node
	// Cause is what starts the goroutine or gives the stop, or nil.
	Cause *mir.Node
}

// A HangKind says what hangs, and why.
type HangKind uint8

// The kinds. The first three are a Runnable's.
const (
	Stuck          HangKind = iota // a loop with no way out, a server or a wait for ever, which the manager waits for
	Unanswered                     // a plain receive that the context's end leaves waiting
	LeftBehind                     // a loop with no way out, in a goroutine that the Runnable does not wait for
	Unstoppable                    // the same in a goroutine that is started with a stop at hand
	Spinning                       // a loop with no way out that reads a socket, which Cause closes
	BlockedReceive                 // a plain receive that the stop leaves waiting, in a loop that the stop would end
	OneSend                        // one send, in place of a close, to stop several goroutines
	ClosedTwice                    // a goroutine's close of its own stop channel, which Cause closes too
	BlockedSend                    // a send that nothing takes after the stop
	EmptyStop                      // a watch's goroutine, for which the watch's Stop does nothing
	Filtered                       // a watch.Filter that a reflector will stop without draining it
)

// Hangs returns those that the graph's own unit has a part in.
func Hangs(g *callgraph.Graph) []Hang {
	s := runnableHangs(g)
	if g.Unit.IsTestCode() {
		return s.found
	}
	var spawns []*mir.Node
	for _, fn := range g.Unit.Funcs() {
		for n := range fn.Nodes() {
			switch {
			case n.Op == mir.Loop && g.Mentions(model.ReadsSocket) && IsTrap(g, n):
				if closing := closeUnder(g, n); closing != nil {
					s.found = slices.Insert(s.found, 0, Hang{Spinning, n, n, closing})
				}
			case isPlain(n) && !n.Block.OnClose && isStoppableRound(g, n) && IsUnanswered(g, n):
				s.found = append(s.found, Hang{BlockedReceive, n, n, nil})
			case n.Op == mir.Go, n.Does(model.CallAsync):
				spawns = append(spawns, n)
			}
		}
	}
	for _, spawn := range spawns {
		if WhyHarmlessGoroutine(g, spawn) == "" {
			s.into(spawn, visit{kind: Unstoppable}, spawn)
		}
	}
	return slices.Concat(s.found, singleSends(g), doubleCloses(g), watchHangs(g), awaitedSends(g, spawns))
}

// runnableHangs searches the Runnables that the graph's own unit declares or adds.
func runnableHangs(g *callgraph.Graph) *search {
	s := &search{g: g, seen: map[visit]bool{}}
	for _, runnable := range g.Runnables() {
		s.regard = regardOf(g, runnable.Start)
		s.through(visit{runnable.Start, Stuck, runnable.Start}, runnable.Added, nil)
	}
	return s
}

// A search follows goroutines through the functions that they call.
type search struct {
	g      *callgraph.Graph
	regard regard // of the Runnable under way
	seen   map[visit]bool
	found  []Hang
}

type visit struct {
	fn       *mir.Func
	kind     HangKind // of a loop with no way out
	runnable *mir.Func
}

func (s *search) through(v visit, outer, spawn *mir.Node) {
	if v.fn == nil || s.seen[v] {
		return
	}
	s.seen[v] = true
	site := func(n *mir.Node) *mir.Node {
		if s.g.Here(n) {
			return n
		}
		return outer
	}
	heed := watches // all that is known of a goroutine that nothing awaits
	if v.kind == Stuck {
		heed = s.regard
	}
	traps := trapsIn(s.g, v.fn, heed)
	for _, head := range traps {
		s.found = append(s.found, Hang{v.kind, head, site(head), spawn})
	}
	for n := range v.fn.Nodes() {
		trapped := n.Block.InLoop && slices.ContainsFunc(traps, func(head *mir.Node) bool { return loopOf(head)[n.Block] })
		switch {
		case n.Op != mir.Call && n.Op != mir.Go && n.Op != mir.Receive:
		case Spawns(s.g, n) && v.kind == Stuck && len(HeldUp(s.g)(n)) == 0:
			s.into(n, visit{kind: LeftBehind, runnable: v.runnable}, site(n))
		case Spawns(s.g, n):
			s.into(n, v, site(n))
		case n.Op == mir.Call && s.g.Target(n).Func != nil:
			s.through(visit{s.g.Target(n).Func, v.kind, v.runnable}, site(n), spawn)
		case v.kind == Stuck && !trapped:
			if kind, blocks := s.blocks(n, v.runnable); blocks {
				s.found = append(s.found, Hang{kind, n, site(n), nil})
			}
		}
	}
}

func (s *search) into(spawn *mir.Node, v visit, site *mir.Node) {
	for _, v.fn = range bodiesOf(s.g, spawn) {
		s.through(v, site, spawn)
	}
}

// blocks reports whether a node holds up the Runnable after its context has ended.
func (s *search) blocks(n *mir.Node, start *mir.Func) (HangKind, bool) {
	if n.Op == mir.Call {
		call := s.g.Target(n)
		return Stuck, call.Does(model.Serves) && (s.regard != watches || ServesForever(s.g, call))
	}
	if WaitsForever(s.g, n) {
		return Stuck, true
	}
	return Unanswered, AwaitsElection(s.g, n) && mayRunUnelected(s.g, start) || IsUnanswered(s.g, n)
}
