package deletion_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/go/analysis"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/deletion"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/enginetest"
)

const header = `package m

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
)

type R struct{ client.Client }

func going(obj client.Object) bool { return obj.GetDeletionTimestamp() != nil }
`

func reconcilerOf(t *testing.T, program string) (r *deletion.Reconciler) {
	t.Helper()
	enginetest.RunOnLibraries(t, program, func(pass *analysis.Pass) { r = deletion.Of(pass).Reconcilers[0] }, deletion.Analyzer)
	if r == nil {
		t.FailNow()
	}
	return r
}

// Each line's comment lists the scenarios in which it makes a request or an edit.
func TestEachScenarioTakesItsOwnPath(t *testing.T) {
	const program = header + `
func (r *R) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	obj, child := &corev1.Service{}, &corev1.Secret{}
	if err := r.Get(ctx, req.NamespacedName, obj); err != nil { // live; held; released
		return ctrl.Result{}, r.Create(ctx, child)
	}
	if !going(obj.DeepCopy()) {
		return ctrl.Result{}, r.Create(ctx, child) // live
	}
	if !controllerutil.ContainsFinalizer(obj, "x") {
		return ctrl.Result{}, r.Update(ctx, child) // released
	}
	if err := r.Get(ctx, req.NamespacedName, child); client.IgnoreNotFound(err) != nil { // held
		return ctrl.Result{}, r.Update(ctx, child) // held on failure
	} else if err != nil {
		return ctrl.Result{}, r.Create(ctx, child) // held when absent
	}
	controllerutil.RemoveFinalizer(obj, "x") // held
	if controllerutil.ContainsFinalizer(obj, "x") {
		return ctrl.Result{}, r.Delete(ctx, child)
	}
	return ctrl.Result{}, r.Update(ctx, obj) // held
}
`
	r, said := reconcilerOf(t, program), map[int][]string{}
	acts := deletion.Is(deletion.Reads, deletion.Creates, deletion.Updates, deletion.Deletes, deletion.Edits)
	for i, g := range []*deletion.Graph{r.Live, r.Held, r.Released} {
		for _, s := range g.Steps {
			text := []string{"live", "held", "released"}[i]
			switch {
			case !acts(s):
				continue
			case g.Paths(deletion.Plainly, nil).Has(s):
			case g.Paths(deletion.WhenAbsent, nil).Has(s):
				text += " when absent"
			default:
				text += " on failure"
			}
			if line := int(s.Instr().Line); !slices.Contains(said[line], text) {
				said[line] = append(said[line], text)
			}
		}
	}
	enginetest.CheckLines(t, program, said)
}

// Flags multiply the states, a defer in a loop grows them, and each return runs the deferred calls.
func TestStepsGrowWithTheCodeAndNotWithItsPaths(t *testing.T) {
	steps := func(branches int) int {
		var body, flags strings.Builder
		for i := range branches {
			fmt.Fprintf(&body, "flag%d := false\nif obj.Labels[\"%[1]d\"] != \"\" { flag%[1]d = true }\n", i)
			fmt.Fprintf(&flags, "if flag%d { return ctrl.Result{}, r.Update(ctx, obj) }\n", i)
		}
		return len(reconcilerOf(t, header+`
func (r *R) Reconcile(ctx context.Context, obj *corev1.Service) (ctrl.Result, error) {
	defer func() { for range obj.Labels { controllerutil.RemoveFinalizer(obj, "x") } }()
	for range obj.Spec.Ports { defer r.Scheme() }
`+body.String()+flags.String()+"return ctrl.Result{}, nil\n}\n").Held.Steps)
	}
	if few, many := steps(15), steps(60); many > 5*few {
		t.Errorf("15 branches take %d steps, and 60 take %d", few, many)
	}
}
