package shapes

import (
	"context"
	"errors"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fixtures/jobpods/shapes/objects"
)

func Orphaning(ctx context.Context, c client.Client, kube kubernetes.Interface, job *batchv1.Job) error {
	now := metav1.DeleteOptions{GracePeriodSeconds: ptr.To[int64](0)}
	return errors.Join(
		c.Delete(ctx, job, client.GracePeriodSeconds(0)),                                                 // want "this Job is deleted with no propagation policy"
		c.Delete(ctx, job, &client.DeleteOptions{}),                                                      // want "this Job"
		c.DeleteAllOf(ctx, &batchv1.Job{}, client.InNamespace("batch"), client.MatchingLabels{"a": "b"}), // want "this Job"
		c.Delete(ctx, &corev1.ReplicationController{}),                                                   // want "this ReplicationController"
		kube.BatchV1().Jobs("batch").DeleteCollection(ctx, now, metav1.ListOptions{}),                    // want "this Job"
		kube.BatchV1().Jobs("batch").Delete(ctx, "import", *metav1.NewDeleteOptions(5)),                  // want "this Job"
		objects.Discard(ctx, c, job),                                                                     // want `origin: \S+ objects.go:\d+`
		drop(ctx, c, job),                                                                                // want `origin: \S+ objects.go:\d+`
	)
}

func drop[T client.Object](ctx context.Context, c client.Client, obj T) error {
	return objects.Discard(ctx, c, obj)
}

func Cascading(ctx context.Context, c client.Client, kube kubernetes.Interface, job *batchv1.Job, given ...client.DeleteOption) error {
	var later metav1.DeleteOptions
	later.PropagationPolicy = ptr.To(metav1.DeletePropagationForeground)
	options := []client.DeleteOption{client.GracePeriodSeconds(0)}
	options = append(options, client.PropagationPolicy(metav1.DeletePropagationBackground))
	return errors.Join(
		c.Delete(ctx, job, options...),
		c.Delete(ctx, job, given...),
		c.Delete(ctx, job, client.DryRunAll),
		c.Delete(ctx, &batchv1.CronJob{}),
		kube.BatchV1().Jobs("batch").Delete(ctx, "import", later),
		kube.BatchV1().Jobs("batch").Delete(ctx, "import", metav1.DeleteOptions{OrphanDependents: ptr.To(false)}),
		objects.Discard(ctx, c, job, client.PropagationPolicy(metav1.DeletePropagationOrphan)),
	)
}

func WithPods(ctx context.Context, c client.Client, job *batchv1.Job) error {
	return errors.Join(c.Delete(ctx, job), c.DeleteAllOf(ctx, &corev1.Pod{}, client.MatchingLabels{"job-name": job.Name}))
}
