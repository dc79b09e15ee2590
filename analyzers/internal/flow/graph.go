package flow

import (
	"go/ast"
	"go/token"
	"slices"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/kube"
)

// A Graph answers questions about one unit and what it imports.
type Graph struct {
	*view
	syntax  map[*Node]ast.Node
	targets map[*Node][]Target
	callers map[*Func]*Callers
	reach   map[*Block][]bool
}

// Syntax returns the source of a node of this package, or nil. For a call it is the *ast.CallExpr,
// and for a field set in a composite literal the *ast.KeyValueExpr.
func (g *Graph) Syntax(n *Node) ast.Node { return g.syntax[n] }

// SyntaxHere is Syntax for a node of the graph's own unit, and nil for any other.
func (g *Graph) SyntaxHere(n *Node) ast.Node {
	if !g.Here(n) {
		return nil
	}
	return g.syntax[n]
}

// Here reports whether the node is in the graph's own unit, where it may report.
func (g *Graph) Here(n *Node) bool { return n != nil && n.Unit() == g.Unit }

// A Target is one function that a call runs, with method values and interfaces seen through.
// With neither Func nor Name, it is unknown.
type Target struct {
	Call *Node
	Func *Func       // the user's function, or nil
	Name kube.Symbol // of a library function too
	Role kube.Role   // if Func is nil
	Args []*Node     // the receiver first
}

// Arg returns the first argument of one of the kinds, or nil.
func (t Target) Arg(kinds ...Kind) *Node {
	for _, arg := range t.Args {
		if arg != nil && slices.Contains(kinds, arg.Kind) {
			return arg
		}
	}
	return nil
}

// Target returns what a call runs if that is one function, and otherwise an unknown target.
func (g *Graph) Target(call *Node) Target {
	if targets := g.Targets(call); len(targets) == 1 {
		return targets[0]
	}
	return Target{Call: call, Args: call.Args}
}

// Targets returns all that a call may run; at least one, which may be unknown.
func (g *Graph) Targets(call *Node) []Target {
	if call.Name != "" && !g.dispatches(call) {
		return []Target{g.static(call, call, call.Args)}
	}
	if known, ok := g.targets[call]; ok {
		return known
	}
	unknown := []Target{{Call: call, Args: call.Args}}
	g.targets[call] = unknown // for the questions that this one leads back to
	var found []Target
	if call.Name != "" {
		found = g.dispatch(call, call, call.Args)
	} else {
		found = g.throughValue(call)
	}
	if len(found) == 0 {
		found = unknown
	}
	g.targets[call] = found
	return found
}

func (g *Graph) static(call, named *Node, args []*Node) Target {
	if fn := g.Func(named.Name); fn != nil {
		return Target{Call: call, Func: fn, Name: fn.Name, Args: args}
	}
	return Target{Call: call, Name: named.Name, Role: named.Role, Args: args}
}

func (g *Graph) throughValue(call *Node) []Target {
	var found []Target
	for _, origin := range g.Origins(call.Args[0], nil) {
		switch fn := origin.Node; {
		case fn.Op == Nil:
		case fn.Op != Closure:
			found = append(found, Target{Call: call, Args: call.Args})
		case g.dispatches(fn):
			found = append(found, g.dispatch(call, fn, slices.Concat(fn.Args, call.Args[1:]))...)
		default:
			found = append(found, g.static(call, fn, slices.Concat(fn.Args, call.Args[1:])))
		}
	}
	return found
}

func (g *Graph) dispatch(call, method *Node, args []*Node) []Target {
	member := "." + kube.Symbol(method.Name.Name())
	decides := func(n *Node) bool { return n.Op == Box || kube.ListedRole(n.Type+member) != kube.NoRole }
	var found []Target
	for _, origin := range g.Origins(args[0], func(n *Node) ([]*Node, bool) { return nil, decides(n) }) {
		name := origin.Node.Type + member
		if origin.Node.Op == Box {
			name = origin.Node.Name + member
		}
		target := g.static(call, &Node{Name: name, Role: kube.ListedRole(name)}, args)
		if target.Func == nil && target.Role == kube.NoRole {
			target.Name = method.Name
		}
		if origin.Node.Op != Nil && !slices.ContainsFunc(found, func(t Target) bool { return t.Name == target.Name }) {
			found = append(found, target)
		}
	}
	return found
}

// Calls returns the calls in view of library functions with one of the roles, also those made
// through a method value or one of the user's interfaces.
func (g *Graph) Calls(roles ...kube.Role) []Target {
	if !g.Mentions(roles...) {
		return nil
	}
	wanted := kube.RolesOf(roles...)
	var found []Target
	for _, u := range g.Units {
		if u.Roles&wanted == 0 {
			continue
		}
		for _, f := range u.Funcs() {
			for n := range f.Nodes() {
				if g.mayPlay(n)&wanted != 0 {
					found = append(found, g.callsOf(n, func(t Target) bool { return wanted.Has(t.Role) }).Calls...)
				}
			}
		}
	}
	return found
}

// Callers are the calls of one function.
type Callers struct {
	Calls []Target
	// Handed holds where the function, as a value, goes to code that is not seen.
	Handed []Use
	// Open means that there may be more calls: the function is handed on, an interface may
	// reach it, or importers can name it.
	Open bool
}

// Callers returns the calls in view that may run a function.
func (g *Graph) Callers(fn *Func) *Callers {
	if known := g.callers[fn]; known != nil {
		return known
	}
	g.callers[fn] = &Callers{Open: true} // for the questions that this one leads back to
	all := &Callers{Open: fn.Unit == g.Unit && g.exposed(fn.Name)}
	mentions := g.Named(fn.Name)
	if fn.Method && len(g.Named(fn.Name.Owner())) > 0 {
		all.Open = all.Open || token.IsExported(fn.Name.Name())
		virtual := slices.DeleteFunc(slices.Clone(g.Virtual(fn.Name.Name())), func(n *Node) bool { return !g.dispatches(n) })
		mentions = slices.Concat(mentions, virtual)
	}
	for _, n := range mentions {
		some := g.callsOf(n, func(t Target) bool { return t.Func == fn })
		all.Calls, all.Handed = append(all.Calls, some.Calls...), append(all.Handed, some.Handed...)
	}
	all.Open = all.Open || len(all.Handed) > 0
	g.callers[fn] = all
	return all
}

// callsOf returns the wanted targets of a call, or of the calls that a function value reaches.
func (g *Graph) callsOf(n *Node, wanted func(Target) bool) Callers {
	var result Callers
	calls := []*Node{n}
	if !n.IsCall() {
		calls = nil
		for _, use := range g.Uses(n, nil) {
			if use.Calls() {
				calls = append(calls, use.Node)
			} else {
				result.Handed = append(result.Handed, use)
			}
		}
	}
	for _, call := range calls {
		for _, target := range g.Targets(call) {
			if wanted(target) {
				result.Calls = append(result.Calls, target)
			}
		}
	}
	return result
}
