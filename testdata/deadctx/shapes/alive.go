// In each function the context may still be alive, or the cleanup does without it.
package shapes

import (
	"context"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/wait"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

func (a *Agent) OnlyOneArm(ctx context.Context, failed <-chan error) error {
	select {
	case <-ctx.Done():
	case <-failed:
	}
	return a.Server.Shutdown(ctx)
}

func (a *Agent) OnTheParent(parent context.Context) error {
	ctx, cancel := context.WithTimeout(parent, time.Minute)
	defer cancel()
	<-ctx.Done()
	return a.Client.Delete(parent, a.Marker)
}

func (a *Agent) HelperDetaches(ctx context.Context) error {
	<-ctx.Done()
	return a.remove(context.WithoutCancel(ctx))
}

func (a *Agent) removeAnyway(ctx context.Context) error {
	if ctx.Err() != nil {
		ctx = context.Background()
	}
	return a.Client.Delete(ctx, a.Marker)
}

func (a *Agent) HelperChecks(ctx context.Context) error {
	<-ctx.Done()
	return a.removeAnyway(ctx)
}

func (a *Agent) CancelRunsLast(parent context.Context) {
	ctx, cancel := context.WithCancel(parent)
	defer cancel()
	defer a.Client.Delete(ctx, a.Marker)
}

func (a *Agent) MayReturnEarly(ctx context.Context, done <-chan struct{}) {
	defer a.Client.Delete(ctx, a.Marker)
	select {
	case <-ctx.Done():
	case <-done:
	}
}

func (a *Agent) ManagerMayHaveFailed(ctx context.Context, mgr ctrl.Manager) error {
	if err := mgr.Start(ctx); err != nil {
		return a.Client.Delete(ctx, a.Marker)
	}
	return nil
}

func (a *Agent) NewInEachRound(parent context.Context, names []string) {
	for _, name := range names {
		ctx, cancel := context.WithTimeout(parent, time.Second)
		_ = a.Kube.CoreV1().Pods("agents").Delete(ctx, name, metav1.DeleteOptions{})
		cancel()
	}
}

func limited() (context.Context, context.CancelFunc) {
	return context.WithTimeout(context.Background(), time.Second)
}

func (a *Agent) TwoFromOneHelper() error {
	_, first := limited()
	first()
	ctx, second := limited()
	defer second()
	return a.Client.Delete(ctx, a.Marker)
}

func (a *Agent) Reassigned(parent context.Context) error {
	ctx, cancel := context.WithCancel(parent)
	cancel()
	ctx, cancel = context.WithCancel(parent)
	defer cancel()
	return wait.PollUntilContextCancel(ctx, time.Second, true, func(context.Context) (bool, error) { return true, a.Client.Delete(ctx, a.Marker) })
}

func (a *Agent) CachedRead(ctx context.Context) error {
	<-ctx.Done()
	return a.Client.Get(ctx, client.ObjectKeyFromObject(a.Marker), a.Marker)
}

func UnknownCallee(ctx context.Context, flush func(context.Context) error) error {
	<-ctx.Done()
	return flush(ctx)
}
