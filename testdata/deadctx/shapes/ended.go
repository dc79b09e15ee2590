// Each function comes to its cleanup only once the context has ended.
package shapes

import (
	"context"
	"net/http"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/kubernetes"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

type Agent struct {
	Client client.Client
	Kube   kubernetes.Interface
	Server *http.Server
	Marker *corev1.ConfigMap
}

func (a *Agent) Deferred(ctx context.Context) {
	defer a.Client.Delete(ctx, a.Marker) // want "never sent" nofix:"deferred call"
	<-ctx.Done()
}

func (a *Agent) DeferredLiteral(ctx context.Context, mgr ctrl.Manager) error {
	defer func() {
		_ = a.Client.Delete(ctx, a.Marker) // want "never sent"
	}()
	return mgr.Start(ctx)
}

func (a *Agent) CancelledFirst(parent context.Context) {
	ctx, cancel := context.WithCancel(parent)
	defer func() {
		_ = a.Server.Shutdown(ctx) // want "Shutdown does not wait"
	}()
	defer cancel()
}

func (a *Agent) AfterCancel(parent context.Context) error {
	ctx, cancel := context.WithCancel(parent)
	cancel()
	if err := a.remove(ctx); err != nil { // want "never sent"
		return err
	}
	return a.Kube.CoreV1().Pods("agents").Delete(ctx, "probe", metav1.DeleteOptions{})
}

func (a *Agent) remove(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, time.Second)
	defer cancel()
	return a.Client.Delete(ctx, a.Marker)
}

func awaitStop(ctx context.Context) { <-ctx.Done() }

func (a *Agent) AfterAHelperWaited(ctx context.Context) error {
	awaitStop(ctx)
	goodbye, err := http.NewRequestWithContext(ctx, http.MethodDelete, "http://127.0.0.1/agents", nil) // want "never sent"
	if err == nil {
		_, err = http.DefaultClient.Do(goodbye)
	}
	return err
}

func (a *Agent) InAGoroutine(ctx context.Context) {
	go func() {
		<-ctx.Done()
		grace, cancel := context.WithTimeout(ctx, time.Minute) // want "derives from one"
		defer cancel()
		_ = a.Server.Shutdown(grace)
	}()
}

func (a *Agent) InAfterFunc(ctx context.Context) {
	context.AfterFunc(ctx, func() {
		_ = a.Server.Shutdown(ctx) // want "Shutdown does not wait"
	})
}

func (a *Agent) AfterALoop(ctx context.Context, names []string) {
	wait.UntilWithContext(ctx, func(context.Context) {}, time.Second)
	for _, name := range names {
		_ = a.Kube.CoreV1().Pods("agents").Delete(ctx, name, metav1.DeleteOptions{}) // want "never sent" nofix:"in a loop"
	}
}

func (a *Agent) OnAnEarlierChild(ctx context.Context) error {
	child, cancel := context.WithCancel(ctx)
	defer cancel()
	for ctx.Err() == nil {
		time.Sleep(time.Millisecond)
	}
	return a.Client.Delete(child, a.Marker) // want "never sent"
}

func LiveRead(ctx context.Context, mgr ctrl.Manager) error {
	<-ctx.Done()
	return mgr.GetAPIReader().List(ctx, &corev1.PodList{}) // want "never sent"
}
