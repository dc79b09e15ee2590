// Package withheld has a context at hand that would stop an informer too soon.
package withheld

import (
	"context"
	"net/http"
	"os/signal"
	"syscall"

	"golang.org/x/sync/errgroup"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/tools/cache"
	ctrl "sigs.k8s.io/controller-runtime"
)

type Index struct {
	informer cache.SharedIndexInformer
	started  bool
}

func (x *Index) Reconcile(ctx context.Context, _ ctrl.Request) (ctrl.Result, error) {
	go x.informer.Run(wait.NeverStop) // want "as long as its owner" nofix:"may end before"
	return ctrl.Result{}, nil
}

func (x *Index) ServeHTTP(_ http.ResponseWriter, req *http.Request) {
	x.warm(req.Context())
}

func (x *Index) warm(ctx context.Context) {
	go x.informer.Run(wait.NeverStop) // want "this informer" nofix:"may end before"
}

func (x *Index) Ensure(ctx context.Context) {
	if !x.started {
		x.started = true
		go x.informer.Run(wait.NeverStop) // want "this informer" nofix:"may end before"
	}
}

func (x *Index) Keys(ctx context.Context) []string {
	go x.informer.Run(wait.NeverStop) // want "this informer" nofix:"may end before"
	return x.informer.GetStore().ListKeys()
}

func (x *Index) SetUp(parent context.Context) {
	ctx, cancel := context.WithCancel(parent)
	defer cancel()
	x.begin(ctx)
}

func (x *Index) begin(ctx context.Context) {
	go x.informer.Run(wait.NeverStop) // want "this informer" nofix:"may end before"
}

func (x *Index) AfterChecks(check func() error) {
	group, ctx := errgroup.WithContext(context.Background())
	group.Go(check)
	if group.Wait() == nil && ctx != nil {
		go x.informer.Run(wait.NeverStop) // want "this informer" nofix:"may (have ended|end before)"
	}
}

func (x *Index) Run(ctx context.Context) {
	go x.informer.Run(wait.NeverStop) // want "pass that context"
	<-ctx.Done()
}

func (x *Index) Reloading() {
	reload, stop := signal.NotifyContext(context.Background(), syscall.SIGHUP)
	defer stop()
	go x.informer.Run(wait.NeverStop) // want "this informer" nofix:"no order to stop"
	<-reload.Done()
}
