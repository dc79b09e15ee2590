package valueflow

import "github.com/shutdownlint/shutdownlint/analyzers/internal/mir"

// A trail is a node under way. inside means that the search came to its function through a call,
// and leaves only through such calls.
type trail struct {
	node   *mir.Node
	path   *path
	inside bool
	asked  *path // in a backward search that is inside, the path with which it came in
	gate   *mir.Node
}

// An entry is a call through which a search came into a function.
type entry struct {
	target mir.Target
	from   trail
}

// A walk is the state that the searches in both directions share.
type walk struct {
	*Graph
	seen    map[trail]bool
	pending []trail
	paths   map[path]*path
	entries map[*mir.Func][]entry
}

func newWalk(g *Graph, start *mir.Node) walk {
	w := walk{Graph: g, seen: map[trail]bool{}, entries: map[*mir.Func][]entry{}}
	w.visit(trail{}, start)
	return w
}

func (w *walk) visit(like trail, nodes ...*mir.Node) {
	if !like.inside {
		like.asked = nil
	}
	for _, like.node = range nodes {
		if like.node != nil && !w.seen[like] {
			w.seen[like] = true
			w.pending = append(w.pending, like)
		}
	}
}
