package ordercheck

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
)

// A frame is a way to lay out a test. Its text has holes for the set-up and the teardown.
type frame struct {
	text     string
	split    bool   // set-up and teardown are different functions
	cleanup  string // registers a cleanup, if that is possible
	context  string // the framework's own context, if there is one
	envApart bool   // the environment has a set-up and teardown of its own, around the manager's
}

const runSpecs = "func TestCase(t *testing.T) {\nRegisterFailHandler(Fail)\nRunSpecs(t, \"case\")\n}\n"

func plain(text string) frame { return frame{text: text, cleanup: "t.Cleanup", context: "t.Context()"} }

func ginkgo(text string) frame {
	return frame{text: runSpecs + text, cleanup: "DeferCleanup", context: "GinkgoT().Context()"}
}

func (f frame) inTwo() frame {
	f.split = true
	return f
}

func (f frame) inEnvironment() frame {
	f.envApart = true
	return f
}

const eachSpec = `var _ = Describe("d", func() {
	BeforeEach(func() { SETUP })
	AfterEach(func() { TEARDOWN })
	It("a", func() {})
	It("b", func() {})
})`

var frames = []frame{
	plain(`func TestCase(t *testing.T) { SETUP; TEARDOWN }`),
	plain(`func TestCase(t *testing.T) { t.Run("a", func(t *testing.T) { SETUP; TEARDOWN }) }`),
	plain(`func setUp(t *testing.T) { SETUP }
		func TestCase(t *testing.T) { setUp(t); TEARDOWN }`).inTwo(),
	{text: `func TestMain(m *testing.M) { SETUP; m.Run(); TEARDOWN }
		func TestCase(t *testing.T) {}`},
	plain(`func TestMain(m *testing.M) { OPEN; m.Run(); CLOSE }
		func TestCase(t *testing.T) { SETUP; TEARDOWN }`).inEnvironment(),
	ginkgo(`var _ = BeforeSuite(func() { SETUP })
		var _ = It("a", func() {})
		var _ = AfterSuite(func() { TEARDOWN })`).inTwo(),
	ginkgo(`var _ = SynchronizedBeforeSuite(func() {}, func() { SETUP })
		var _ = It("a", func() {})
		var _ = SynchronizedAfterSuite(func() { TEARDOWN }, func() {})`).inTwo(),
	ginkgo(eachSpec).inTwo(),
	ginkgo(`var _ = Describe("d", Ordered, func() {
		BeforeAll(func() { SETUP })
		It("a", func() {})
		It("b", func() {})
		AfterAll(func() { TEARDOWN })
	})`).inTwo(),
	ginkgo(`var _ = Describe("d", func() {
		BeforeEach(OncePerOrdered, func() { SETUP })
		AfterEach(OncePerOrdered, func() { TEARDOWN })
		Context("c", Ordered, func() {
			It("a", func() {})
			It("b", func() {})
		})
	})`).inTwo(),
	ginkgo(`var _ = DescribeTable("d", func() { SETUP; TEARDOWN }, Entry("a"), XEntry("b"), Entry("c"))`),
	ginkgo(`var _ = It("a", func() { SETUP; TEARDOWN })`),
	ginkgo("var _ = BeforeSuite(func() { OPEN })\n" + eachSpec + "\nvar _ = AfterSuite(func() { CLOSE })").inTwo().inEnvironment(),
}

// A holder is a way to make a context and keep its cancel.
type holder struct {
	declare, make string
	ctx, cancel   string
	local         bool // only its function can name the cancel
}

const (
	withCancel = "context.WithCancel(context.Background())"
	rig        = "type rig struct {\nctx context.Context\ncancel func()\n}\n"
	variables  = "var (\nctx context.Context\ncancel context.CancelFunc\n)"
)

var holders = []holder{
	{"", "ctx, cancel := " + withCancel, "ctx", "cancel", true},
	{variables, "ctx, cancel = " + withCancel, "ctx", "cancel", false},
	{"var ctx = context.Background()\nvar cancel context.CancelFunc", "ctx, cancel = context.WithCancel(context.TODO())", "ctx", "cancel", false},
	{rig + "var r rig", "r.ctx, r.cancel = " + withCancel, "r.ctx", "r.cancel", false},
	{rig + "func newRig() *rig {\nctx, cancel := " + withCancel + "\nreturn &rig{ctx, cancel}\n}", "r := newRig()", "r.ctx", "r.cancel", true},
	{"func newContext() (context.Context, func()) {\nreturn " + withCancel + "\n}", "ctx, halt := newContext()", "ctx", "halt", true},
	{"var halt func()", "ctx, cancel := " + withCancel + "\nhalt = cancel", "ctx", "halt", false},
	{"type key struct{}", "parent, cancel := " + withCancel + "\nctx := context.WithValue(parent, key{}, 1)", "ctx", "cancel", true},
	{variables, "ctx, cancel = " + withCancel + "\nchild, release := context.WithTimeout(ctx, time.Hour)\n_ = release", "child", "cancel", false},
}

// A draft is a test under composition.
type draft struct {
	*rand.Rand
	frame
	declarations, setUp, tearDown, open, close []string
}

func pick[T any](r *rand.Rand, choices ...T) T { return choices[r.IntN(len(choices))] }

// generate composes the declarations of one test.
func generate(seed uint64) string {
	d := &draft{Rand: rand.New(rand.NewPCG(seed, 0))}
	d.frame = pick(d.Rand, frames...)
	h := pick(d.Rand, holders...)
	if d.context != "" && d.IntN(6) == 0 {
		h = holder{make: "ctx := " + d.context, ctx: "ctx"}
	} else if d.IntN(12) == 0 {
		h = pick(d.Rand, holder{make: "ctx := context.Background()", ctx: "ctx"}, holder{make: "ctx, _ := " + withCancel, ctx: "ctx"})
	}
	sharedEnv := d.split || d.envApart || d.IntN(3) == 0
	open := "env := probe.Environment()"
	if sharedEnv {
		d.declarations, open = append(d.declarations, "var env *envtest.Environment"), "env = probe.Environment()"
	}
	open += "\nif _, err := env.Start(); err != nil {\npanic(err)\n}"

	d.declarations, d.setUp = append(d.declarations, h.declare), []string{h.make}
	if d.envApart {
		d.open, d.close = []string{open}, []string{d.stopper()}
	} else {
		d.insert(&d.setUp, 0, open)
	}
	d.setUp = append(d.setUp, "mgr := probe.Manager(env.Config)\n"+d.launch(h.ctx)+"\nprobe.Started()")
	if !d.envApart {
		d.place(d.stopper(), open, false)
	}
	if h.cancel != "" && (h.local || d.IntN(8) > 0) {
		d.place(d.canceller(h), h.make, h.local)
	}
	lines := func(statements []string) string { return "\n" + strings.Join(statements, "\n") }
	return strings.Join(d.declarations, "\n\n") + "\n\n" + strings.NewReplacer(
		"SETUP", lines(d.setUp), "TEARDOWN", lines(d.tearDown), "OPEN", lines(d.open), "CLOSE", lines(d.close),
	).Replace(d.text)
}

func (d *draft) insert(list *[]string, earliest int, statement string) {
	*list = slices.Insert(*list, earliest+d.IntN(len(*list)-earliest+1), statement)
}

// place makes a statement part of the teardown: directly, deferred, or as a cleanup.
func (d *draft) place(statement, after string, local bool) {
	fn := "func() {\n" + statement + "\n}"
	if name, isCall := strings.CutSuffix(statement, "()"); isCall && !strings.Contains(name, "\n") {
		fn = name
	}
	early := slices.Index(d.setUp, after) + 1
	var ways []func()
	if !d.split {
		ways = append(ways, func() { d.insert(&d.setUp, early, "defer "+fn+"()") })
	}
	if d.cleanup != "" {
		ways = append(ways, func() { d.insert(&d.setUp, early, d.cleanup+"("+fn+")") })
	}
	if !d.split || !local {
		ways = append(ways,
			func() { d.insert(&d.tearDown, 0, statement) },
			func() { d.insert(&d.tearDown, 0, pick(d.Rand, statement, "defer "+fn+"()")) })
	}
	pick(d.Rand, ways...)()
}

func (d *draft) launch(ctx string) string {
	switch d.IntN(4) {
	case 0:
		d.declarations = append(d.declarations, "func launch(ctx context.Context, mgr ctrl.Manager) {\ngo func() { _ = mgr.Start(ctx) }()\n}")
		return "launch(" + ctx + ", mgr)"
	case 1:
		return "go func(ctx context.Context) {\n_ = mgr.Start(ctx)\n}(" + ctx + ")"
	}
	return "go func() {\n_ = mgr.Start(" + ctx + ")\n}()"
}

func (d *draft) stopper() string {
	const checked = "if err := env.Stop(); err != nil {\npanic(err)\n}"
	switch d.IntN(5) {
	case 0:
		d.declarations = append(d.declarations, "func stop(env *envtest.Environment) {\n"+checked+"\n}")
		return "stop(env)"
	case 1:
		return "for range 3 {\nif env.Stop() == nil {\nbreak\n}\n}"
	case 2:
		if d.cleanup == "DeferCleanup" {
			return "Eventually(" + pick(d.Rand, "env.Stop", "func() error { return env.Stop() }") + ").Should(Succeed())"
		}
	}
	return checked
}

func (d *draft) canceller(h holder) string {
	switch d.IntN(5) {
	case 0:
		return fmt.Sprintf("if %s != nil {\n%[1]s()\n}", h.cancel)
	case 1:
		d.declarations = append(d.declarations, "func call(fn func()) { fn() }")
		return "call(" + h.cancel + ")"
	}
	return h.cancel + "()"
}
