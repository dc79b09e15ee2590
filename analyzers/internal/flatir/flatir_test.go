package flatir_test

import (
	"encoding/json"
	"testing"

	"golang.org/x/tools/go/analysis"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/enginetest"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/flatir"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
)

const archive = `
-- low/low.go --
package low

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

func Release(ctx context.Context, c client.Client, pod *corev1.Pod) (err error) {
	defer func() { err = client.IgnoreNotFound(err) }()
	switch pod.Name {
	case "", "kept":
		return nil
	}
	pod.Finalizers = nil
	return c.Update(ctx, pod)
}

func IsGoing(obj client.Object) bool { return obj.GetDeletionTimestamp() != nil }

func IsPodGoing(pod *corev1.Pod) bool { return IsGoing(pod) }

func Manifest() *corev1.Pod {
	pod := &corev1.Pod{}
	pod.Finalizers = []string{"x"}
	return pod
}

func Sum(all []float64) (sum float64) {
	for _, one := range all {
		sum += one
	}
	return sum
}
-- mid/mid.go --
package mid

import (
	"context"

	"example.com/fixtures/low"
)

func Run(ctx context.Context) error { return low.Release(ctx, nil, nil) }
-- top/top.go --
package top

import "example.com/fixtures/mid"

var _ = mid.Run
`

func TestLowering(t *testing.T) {
	programs := map[string]*flatir.Program{}
	enginetest.RunOnLibraries(t, archive, func(pass *analysis.Pass) { programs[pass.Pkg.Name()] = flatir.Of(pass) }, flatir.Analyzer)
	in := func(pkg, name string) *flatir.Func {
		return programs[pkg].Func(model.Symbol("example.com/fixtures/low." + name))
	}

	t.Run("traits", func(t *testing.T) {
		for name, want := range map[string]flatir.Traits{"IsGoing": flatir.TestsAny, "IsPodGoing": flatir.TestsOf("k8s.io/api/core/v1.Pod")} {
			if got := in("low", name).Traits; got != want {
				t.Errorf("%s has the traits %b, want %b", name, got, want)
			}
		}
		if in("low", "Release").Traits&flatir.Edits == 0 || in("low", "Manifest").Traits&flatir.Edits != 0 {
			t.Error("want Release to edit finalizers, and Manifest only to fill them in")
		}
		if in("low", "Sum") != nil {
			t.Error("Sum cannot matter, and was lowered")
		}
	})
	t.Run("an indirect importer has the same code, and only what it can run", func(t *testing.T) {
		for _, name := range []string{"Release", "Release$0"} {
			own, _ := json.Marshal(in("low", name))
			imported, _ := json.Marshal(in("top", name))
			if in("low", name) == nil || string(own) != string(imported) {
				t.Errorf("%s:\nlowered  %s\nimported %s", name, own, imported)
			}
		}
		if in("top", "IsGoing") != nil {
			t.Error("IsGoing is in the fact of a package that does not call it")
		}
	})
}
