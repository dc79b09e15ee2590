package finalizer_test

import (
	"testing"

	"golang.org/x/tools/go/analysis"
	"honnef.co/go/tools/go/ir"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/buildir"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/enginetest"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/finalizer"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/limit"
)

// Each line's comment lists all that is to be said of it.
const program = `package m

import (
	"context"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
)

func Edits(a, b *corev1.Pod, children []corev1.Pod) {
	controllerutil.AddFinalizer(a, "x") // adds
	a.Finalizers = append(a.Finalizers, "y") // adds
	b.SetFinalizers(slices.Delete(b.GetFinalizers(), 0, 1)) // removes
	b.Finalizers = a.Finalizers
	drop(b) // removes
	drop(&children[0])
	go drop(b)
}

func drop(obj client.Object) {
	obj.SetFinalizers(nil) // removes
}

func isGoing(obj client.Object) bool { return obj.GetDeletionTimestamp() != nil }

func Tests(a *corev1.Pod) {
	if going := !a.DeletionTimestamp.IsZero(); going { println() } // tests
	if isGoing(a) { println() } // tests
	if a.Name == "" { println() }
}

func Lost(ctx context.Context, c client.Client, parent, child *corev1.Pod) {
	_ = c.Delete(ctx, child) // leaks; NotFound is not seen to be returned
	drop(parent) // removes
	_ = c.Update(ctx, parent) // stores; is lost
}

func Blocked(ctx context.Context, c client.Client, parent *corev1.Pod) error {
	if err := c.Delete(ctx, &corev1.Secret{}); err != nil { return err } // the error is returned at m.go:41; blocks
	drop(parent) // removes
	return c.Update(ctx, parent) // stores; the error is returned at m.go:43
}

func Excused(ctx context.Context, c client.Client, probe, other *corev1.Pod, failures chan error) {
	_ = c.Create(ctx, probe)
	_ = c.DeleteAllOf(ctx, probe) // a rollback of what the function has just created
	_ = c.DeleteAllOf(ctx, other, client.DryRunAll) // it is a dry run
	failures <- c.DeleteAllOf(ctx, other) // other code may act on the failure from m.go:50 on
}

func Merge(a, b *corev1.Pod) { a.Finalizers = union(a.Finalizers, b.Finalizers) }

func union(all, more []string) []string {
	for _, name := range more {
		if !slices.Contains(all, name) { all = append(all, name) }
	}
	return all
}
`

// describe says what the package knows of each line.
func describe(pass *analysis.Pass) map[int][]string {
	said := map[int][]string{}
	say := func(holds bool, at ir.Instruction, text string) {
		if line := pass.Fset.Position(at.Pos()).Line; holds {
			said[line] = append(said[line], text)
		}
	}
	found := finalizer.Of(pass)
	code := found.Code(pass)
	for _, fn := range code.Funcs {
		for instruction := range buildir.Instructions(fn) {
			branch, ok := instruction.(*ir.If)
			say(ok && code.TestsDeletion(branch.Cond), instruction, "tests")
			say(code.Adds(instruction), instruction, "adds")
			say(code.Removes(instruction), instruction, "removes")
			say(code.IsWrite(instruction), instruction, "stores")
		}
	}
	for _, verdicts := range []finalizer.Losses{found.Deletes, found.Writes, {Excused: found.NoBlockers}} {
		for _, loss := range verdicts.Lost {
			say(loss.Removal != nil, loss.Call, "leaks")
			say(loss.Removal == nil, loss.Call, "is lost")
		}
		for _, excuse := range verdicts.Excused {
			say(true, excuse.Call, excuse.Reason)
		}
	}
	for _, blocker := range found.Blockers {
		say(true, blocker.Call, "blocks")
	}
	return said
}

func TestEachLine(t *testing.T) {
	var said map[int][]string
	enginetest.RunOnLibraries(t, program, func(pass *analysis.Pass) { said = describe(pass) }, finalizer.Analyzer, limit.Analyzer)
	enginetest.CheckLines(t, program, said)
}
