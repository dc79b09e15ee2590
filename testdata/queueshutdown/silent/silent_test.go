package silent

import (
	"testing"

	"k8s.io/client-go/util/workqueue"
)

func TestOrder(t *testing.T) {
	q := workqueue.NewTyped[int]()
	for i := range 3 {
		q.Add(i)
		if got, _ := q.Get(); got != i {
			t.Errorf("got %d, want %d", got, i)
		}
	}
	NewExported().Start()
}
