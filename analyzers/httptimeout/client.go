package httptimeout

import (
	"cmp"
	"slices"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/callgraph"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/ctxflow"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/mir"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/valueflow"
)

// whatBoundsClient says what may give a request's client a timeout, or is empty if it provably has none.
func whatBoundsClient(g *callgraph.Graph, send mir.Target) string {
	if send.Name.Owner() != model.HTTPClient {
		return boundsDefault(g, model.DefaultClient)
	}
	return bounds(g, send.Args[0], map[*mir.Node]bool{})
}

// bounds is asked of a client, and of its transport.
func bounds(g *callgraph.Graph, value *mir.Node, seen map[*mir.Node]bool) string {
	origins := g.Origins(value, nil)
	if len(origins) == 0 {
		return "its client comes from code that is not in view"
	}
	for _, origin := range origins {
		n, why := origin.Node, ""
		switch maker := ctxflow.Maker(g, n); {
		case n.Op == mir.Nil || seen[n]:
		case n.Op == mir.Load && (n.Args[0].Name == model.DefaultClient || n.Args[0].Name == model.DefaultTransport):
			why = boundsDefault(g, n.Args[0].Name)
		case maker.Name == model.HTTPTransport+".Clone":
			why = cmp.Or(boundsObject(g, n, seen), bounds(g, maker.Args[0], seen))
		case (n.Type == model.HTTPClient || n.Type == model.HTTPTransport) && (n.Op == mir.Alloc || valueflow.IsPlace(n) && g.IsPrivate(n.Name)):
			why = boundsObject(g, n, seen)
		default:
			why = "its client or transport comes from code that is not in view, at " + n.Where()
		}
		if why != "" {
			return why
		}
	}
	return ""
}

// boundsDefault is bounds for one of net/http's variables, which any package may set up.
func boundsDefault(g *callgraph.Graph, variable model.Symbol) string {
	seen := map[*mir.Node]bool{}
	for _, address := range g.Named(variable) {
		for _, user := range address.Users {
			if user.Op != mir.Load {
				return variable.Name() + " is replaced at " + user.Where()
			}
			for _, use := range g.Uses(user, nil) {
				if why := boundsField(g, use.Node, seen); why != "" {
					return why
				}
			}
		}
	}
	if variable == model.DefaultClient {
		return boundsDefault(g, model.DefaultTransport)
	}
	return ""
}

// boundsObject looks at all that is done to a client or transport.
func boundsObject(g *callgraph.Graph, object *mir.Node, seen map[*mir.Node]bool) string {
	seen[object] = true
	for _, use := range g.UsesOfAliases(object) {
		var why string
		switch n := use.Node; {
		case n.Op == mir.FieldAddr:
			why = boundsField(g, n, seen)
		case n.Op == mir.Store && n.Args[0] == use.Value:
			why = bounds(g, n.Args[1], seen)
		case n.Op == mir.Store && n.Args[0].Name == model.HTTPClient+".Transport", n.IsCall() && (n.Name.Owner() == object.Type || n.Does(model.Logs)):
		default:
			why = "its client or transport leaves view at " + n.Where()
		}
		if why != "" {
			return why
		}
	}
	return ""
}

func boundsField(g *callgraph.Graph, field *mir.Node, seen map[*mir.Node]bool) string {
	if field.Op != mir.FieldAddr || seen[field] {
		return ""
	}
	seen[field] = true
	for _, write := range valueflow.Writes(field) {
		switch field.Name {
		case model.HTTPClient + ".Timeout", model.HTTPTransport + ".ResponseHeaderTimeout":
			if values := g.Constants(write); len(values) == 0 || slices.Max(values) > 0 {
				return "a timeout may be set at " + write.Where()
			}
		case model.HTTPClient + ".Transport":
			if write.Op != mir.Store {
				return "its transport may be set at " + write.Where()
			}
			if why := bounds(g, write.Args[1], seen); why != "" {
				return why
			}
		}
	}
	return ""
}
