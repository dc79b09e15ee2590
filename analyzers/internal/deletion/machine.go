package deletion

import (
	"container/heap"
	"fmt"
	"go/token"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/flatir"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/limit"
)

// A Scenario says what a pass finds when it reads its subject.
type Scenario struct {
	Deleting bool
	Released bool // with Deleting: the reconciler's own finalizers are gone, and another's holds the object
}

// A machine executes one function abstractly, along all its paths, and records them as a graph.
type machine struct {
	*values
	program     *flatir.Program
	scenario    Scenario
	graph       *Graph
	queue       queue
	meetings    map[meetingKey]*meeting
	cells       map[allocation]int64
	edits       []*Edit
	reads       map[string]Site // the latest of each type
	leadsToEdit map[*flatir.Func][]bool
	spare       state  // whose slices goTo uses again
	reached     []bool // likewise, for collect

	// The path that is being executed.
	Site
	progress
	regs            []*value
	defers, callers *value
	heap            memory
	last            *Step
}

// maxSteps bounds one graph. The largest among 50 real operators has 15% of it.
const maxSteps = 1_000_000

// execute returns the graph of a function's paths. arguments is run in its frame.
func execute(pass *analysis.Pass, program *flatir.Program, entry *Frame, scenario Scenario, arguments func(*machine) []*value) *Graph {
	m := &machine{
		values: newValues(), program: program, scenario: scenario, graph: &Graph{},
		meetings: map[meetingKey]*meeting{}, cells: map[allocation]int64{}, reads: map[string]Site{},
		leadsToEdit: map[*flatir.Func][]bool{},
	}
	m.Site, m.defers, m.stored = Site{entry, -1}, m.of(tuple), m.of(tuple)
	m.last = m.newStep(Step{Kind: Passes, Site: Site{entry, 0}})
	m.begin(arguments(m))
	for len(m.queue) > 0 {
		if len(m.graph.Steps) > maxSteps {
			limit.Reached(pass, entry.Func.Code[0].Source().Parent().Pos(), fmt.Sprintf(
				"the deletion path of %s was not analysed: it has more than %d steps; return earlier for an object that is being deleted", entry.Func.Name.Name(), maxSteps))
			return &Graph{Steps: []*Step{{Site: Site{entry, 0}}}}
		}
		m.resume(heap.Pop(&m.queue).(*pending))
		for m.Frame.Func.IsIdle(m.PC) || m.step(&m.Frame.Func.Code[m.PC]) {
			m.PC++
		}
	}
	return m.graph
}

// begin starts the current frame. It leaves the registers of others as they are.
func (m *machine) begin(args []*value) {
	outer := m.regs
	m.regs = make([]*value, m.Frame.Func.Regs+1)
	copy(m.regs[1:], args)
	for i, param := range m.Frame.Func.Params {
		m.regs[i+1] = m.identify(m.regs[i+1], param, -i-1)
	}
	m.goTo(0, Plainly)
	m.regs = outer
}

func (m *machine) newStep(s Step) *Step {
	s.id = len(m.graph.Steps)
	m.graph.Steps = append(m.graph.Steps, &s)
	return &s
}

// note adds a step at the current instruction to the path.
func (m *machine) note(s Step) {
	s.Site = Site{m.Frame, max(m.PC, 0)}
	step := m.newStep(s)
	m.last.Next, m.last = append(m.last.Next, Edge{To: step}), step
}

func (m *machine) get(r flatir.Reg) *value {
	if r == 0 {
		return nil
	} else if r > 0 {
		return m.regs[r]
	}
	switch c := m.Frame.Func.Consts[-r-1]; c.Kind {
	case flatir.True:
		return m.truth
	case flatir.Int:
		return m.integer(c.Int)
	case flatir.String:
		return m.make(shape{kind: text, text: c.Text})
	case flatir.Function:
		return m.make(shape{kind: closure, text: c.Text})
	case flatir.Sentinel:
		return m.make(shape{kind: failure, n: otherCause, text: c.Text})
	}
	return m.zero
}

// step executes an instruction, and reports whether the path goes straight on to the next.
func (m *machine) step(instr *flatir.Instr) bool {
	args := mapped(instr.Args, m.get)
	switch instr.Op {
	case flatir.Store:
		m.store(args[0], args[1])
	case flatir.Escape:
		m.escape(args...)
		m.forget(m.unsure, slices.DeleteFunc(args, func(v *value) bool { return !v.is(closure) })...)
		m.note(Step{Kind: Changes})
	case flatir.Edit:
		m.regs[instr.Dst] = m.edit(flatir.EditKind(instr.N), args[0], args[1], args[2])
	case flatir.Defer:
		m.deferCall(args)
	case flatir.RunDefers:
		return m.runDeferred()
	case flatir.Call:
		return call{m, instr, args, m.PC + 1}.run()
	case flatir.Assert, flatir.TypeSwitch:
		return m.assert(instr, args[0])
	case flatir.Return:
		m.leave(args)
	case flatir.Jump, flatir.If, flatir.Switch:
		m.branch(instr, args)
	case flatir.Stop:
		m.note(Step{Kind: Panics})
	default:
		m.regs[instr.Dst] = m.identify(m.compute(instr, args), instr.Type, 0)
	}
	return instr.Op < flatir.Return
}

func (m *machine) compute(instr *flatir.Instr, args []*value) *value {
	switch instr.Op {
	case flatir.Copy:
		return args[0]
	case flatir.Box:
		return m.make(shape{kind: box, text: string(instr.Name)}, args[0])
	case flatir.Alloc:
		if instr.Name != "" {
			return m.allocate(0, m.newObject(instr.Name, false), 0)
		}
		return m.allocate(0, m.zero, 0)
	case flatir.FieldAddr:
		return m.fieldAddr(args[0], instr)
	case flatir.Field:
		return m.selectField(args[0], instr)
	case flatir.IndexAddr:
		return m.indexAddr(args[0], args[1])
	case flatir.Load:
		if v := m.load(args[0]); v != nil || instr.Name == "" {
			return v
		}
		return m.make(shape{kind: client, text: string(instr.Name)})
	case flatir.Struct:
		return m.make(shape{kind: record, flags: isZeroed}, args...)
	case flatir.List:
		return m.literal(args)
	case flatir.Closure:
		return m.make(shape{kind: closure, n: int64(instr.N), text: string(instr.Name)}, args...)
	case flatir.Extract:
		if args[0].is(tuple) {
			return args[0].part(int(instr.N))
		}
	case flatir.Binary:
		return m.binary(token.Token(instr.N), args[0], args[1])
	case flatir.Not:
		return m.not(args[0])
	case flatir.Len:
		return m.length(args[0])
	case flatir.Append:
		return m.append(args[0], args[1])
	}
	return m.derived(args...)
}

func (m *machine) append(head, tail *value) *value {
	switch {
	case tail.is(zero):
		return head
	case head.is(zero):
		return tail
	case head.is(table) && tail.is(table) && !slices.ContainsFunc(tail.parts, func(v *value) bool { return slices.Contains(head.parts, v) }):
		return m.literal(slices.Concat(head.parts, tail.parts))
	case head.is(list, table) && tail.is(list, table):
		return m.listOf(slices.Concat(head.parts, tail.parts)...)
	case head.is(list, table):
		return m.listOf(append(slices.Clip(head.parts), tail)...)
	case tail.is(list, table):
		return m.listOf(append(slices.Clip(tail.parts), head)...)
	}
	return m.derived(head, tail)
}
