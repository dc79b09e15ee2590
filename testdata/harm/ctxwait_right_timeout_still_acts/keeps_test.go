package drains

import (
	"context"
	"testing"

	"sigs.k8s.io/controller-runtime/pkg/reconcile"
)

func fences(ctx context.Context, isEmpty func() (bool, error)) (fenced bool) {
	r := &Reconciler{IsEmpty: isEmpty, Fence: func(string) error { fenced = true; return nil }}
	_, _ = r.Reconcile(ctx, reconcile.Request{})
	return fenced
}

func TestKeepsFencingANodeThatNeverDrains(t *testing.T) {
	if !fences(t.Context(), func() (bool, error) { return false, nil }) {
		t.Fatal("the node was not fenced after the timeout")
	}
}

func TestKeepsADrainingNodeWhenTheOperatorStops(t *testing.T) {
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	probes := 0
	if fences(ctx, func() (bool, error) { stop(); probes++; return probes > 3, nil }) {
		t.Fatal("the operator's shutdown fenced the node")
	}
}
