// The Job is deleted with no options.
package plain

import (
	"context"

	batchv1 "k8s.io/api/batch/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

func Cancel(ctx context.Context, c client.Client, job *batchv1.Job) error {
	return c.Delete(ctx, job)
}
