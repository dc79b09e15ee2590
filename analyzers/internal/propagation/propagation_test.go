package propagation_test

import (
	"cmp"
	"testing"

	"golang.org/x/tools/go/analysis"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/enginetest"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/propagation"
)

const program = `package m

import (
	"context"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

func drop(ctx context.Context, c client.Client, obj client.Object, options ...client.DeleteOption) error {
	return c.Delete(ctx, obj, options...)
}

func Alone(ctx context.Context, c client.Client, job *batchv1.Job, unknown func() client.DeleteOption) {
	_ = c.Delete(ctx, job, client.GracePeriodSeconds(0)) // Job
	_ = c.Delete(ctx, job, unknown()) // the options may hold a propagation policy
	_ = c.Delete(ctx, &batchv1.CronJob{})
	_ = drop(ctx, c, &corev1.ReplicationController{}) // ReplicationController
	_ = drop(ctx, c, job, client.PropagationPolicy("Background")) // the options may hold a propagation policy
}

func WithPods(ctx context.Context, c client.Client, job *batchv1.Job) {
	_ = c.Delete(ctx, job) // the same function deletes pods too
	dropPod(ctx, c)
}

func dropPod(ctx context.Context, c client.Client) { _ = drop(ctx, c, &corev1.Pod{}) }
`

func TestEachLine(t *testing.T) {
	said := map[int][]string{}
	enginetest.RunOnLibraries(t, program, func(pass *analysis.Pass) {
		for _, d := range propagation.Of(pass).Deletes {
			line := pass.Fset.Position(d.Call.Pos()).Line
			said[line] = append(said[line], cmp.Or(d.Excuse, d.Kind))
		}
	}, propagation.Analyzer)
	enginetest.CheckLines(t, program, said)
}
