package composed

import (
	"slices"
	"testing"

	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
)

// A Maker makes a reconciler.
type Maker func(*World) reconcile.Reconciler

const rounds = 3

// Check holds a fixed reconciler against what it was. Source is shown if it fails.
func Check(t *testing.T, name, source string, before, after Maker) {
	t.Helper()
	t.Run(name, func(t *testing.T) {
		defer func() {
			if p := recover(); p != nil {
				t.Errorf("panic: %v", p)
			}
			if t.Failed() {
				t.Log(source)
			}
		}()
		all := []string{"key", "next", "other"}

		for _, secrets := range [][]string{all, nil} {
			was, is := newWorld(0, secrets...), newWorld(0, secrets...)
			if a, b := run(t, was, before), run(t, is, after); a != b || !slices.Equal(was.calls, is.calls) {
				t.Errorf("with the secrets %q and no failure, %d rounds made %q, and now %d make %q", secrets, a, was.calls, b, is.calls)
			}
		}

		well, once := newWorld(0, all...), newWorld(1, all...)
		run(t, well, before)
		if got := run(t, once, after); got != 2 {
			t.Errorf("one failure takes %d rounds, want one retry", got)
		}
		if got, want := once.secrets(t.Context()), well.secrets(t.Context()); !slices.Equal(got, want) {
			t.Errorf("one failure leaves the secrets %q, and none leaves %q", got, want)
		}

		was, is := newWorld(rounds, all...), newWorld(rounds, all...)
		run(t, was, before)
		run(t, is, after)
		if got, want := is.secrets(t.Context()), was.secrets(t.Context()); !slices.Equal(got, want) {
			t.Errorf("a lasting failure left the secrets %q, and now leaves %q", want, got)
		}
	})
}

// run reconciles until there is no error, and returns how many rounds that took.
func run(t *testing.T, w *World, maker Maker) int {
	t.Helper()
	for round := 1; round <= rounds; round++ {
		_, err := maker(w).Reconcile(t.Context(), reconcile.Request{NamespacedName: client.ObjectKey{Name: "app"}})
		if w.holdsSomething() {
			t.Fatalf("round %d ends with something held, and the error %v", round, err)
		}
		if err == nil {
			return round
		}
	}
	return rounds + 1
}
