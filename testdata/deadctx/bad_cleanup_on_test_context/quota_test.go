// A cleanup gives another package's delete the test's context, which ends before cleanups run.
package quota

import (
	"testing"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fixtures/deadctx/bad_cleanup_on_test_context/fixture"
)

func TestQuotaIsStored(t *testing.T) {
	c := fixture.Connect(t)
	ctx := t.Context()

	quota := &corev1.ResourceQuota{ObjectMeta: metav1.ObjectMeta{Namespace: "default", Name: "small"}}
	if err := c.Create(ctx, quota); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if err := fixture.Remove(ctx, c, quota); err != nil { // want "already ended"
			t.Log(err)
		}
	})

	if err := c.Get(ctx, client.ObjectKeyFromObject(quota), quota); err != nil {
		t.Fatal(err)
	}
}
