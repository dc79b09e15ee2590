// A channel bounds the deletes in flight and is drained by hand: an early return keeps its slot for ever.
package volumes

import (
	"context"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
	logf "sigs.k8s.io/controller-runtime/pkg/log"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
)

type Reconciler struct {
	client.Client
	slots chan struct{}
}

func New(c client.Client, parallel int) *Reconciler {
	return &Reconciler{Client: c, slots: make(chan struct{}, parallel)}
}

func (r *Reconciler) Reconcile(ctx context.Context, req reconcile.Request) (reconcile.Result, error) {
	select {
	case r.slots <- struct{}{}:
	default:
		return reconcile.Result{RequeueAfter: time.Second}, nil
	}
	claim := &corev1.PersistentVolumeClaim{ObjectMeta: metav1.ObjectMeta{Namespace: req.Namespace, Name: req.Name}}
	if err := r.Delete(ctx, claim); err != nil { // want "release what is held"
		logf.FromContext(ctx).Error(err, "the claim remains")
	}
	<-r.slots
	return reconcile.Result{}, nil
}
