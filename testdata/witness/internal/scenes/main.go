// Command scenes drives a witness that is neither a program nor a test, and prints what it sees.
// Its argument is the witness's file.
package main

import (
	"context"
	"log"
	"os"

	"k8s.io/client-go/kubernetes"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/envtest"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"example.com/fixtures/internal/fixture"
	"example.com/fixtures/witness/ctxwait/poll"
	"example.com/fixtures/witness/ctxwait/sleep"
	"example.com/fixtures/witness/deleteerr/bare"
	"example.com/fixtures/witness/deleteerr/blank"
	"example.com/fixtures/witness/deleteerr/compared"
	"example.com/fixtures/witness/deleteerr/early"
	"example.com/fixtures/witness/deleteerr/gathered"
	"example.com/fixtures/witness/deleteerr/helper"
	"example.com/fixtures/witness/deleteerr/logged"
	"example.com/fixtures/witness/deleteerr/notfound"
	"example.com/fixtures/witness/deleteerr/retried"
	"example.com/fixtures/witness/deleteerr/scoped"
	"example.com/fixtures/witness/deleteerr/switched"
	"example.com/fixtures/witness/deleteerr/typed"
	"example.com/fixtures/witness/deletefallthrough/remade"
	"example.com/fixtures/witness/deletegate/secret"
	"example.com/fixtures/witness/deletenotfound/returned"
	"example.com/fixtures/witness/deletewait/owned"
	"example.com/fixtures/witness/finalizeradd/refused"
	unstored "example.com/fixtures/witness/finalizererr/logged"
	"example.com/fixtures/witness/finalizerorder/first"
	"example.com/fixtures/witness/finalizerstore/emptypatch"
	"example.com/fixtures/witness/jobpods/plain"
	"example.com/fixtures/witness/lookuperr/guarded"
	"example.com/fixtures/witness/neverstop/loops"
	"example.com/fixtures/witness/queueshutdown/open"
	"example.com/fixtures/witness/resttimeout/remote"
	"example.com/fixtures/witness/tombstone/asserted"
)

var scenes = map[string]func(context.Context){
	"control-plane": startControlPlane,

	"resttimeout/remote/literal.go":    silence(remote.Literal),
	"resttimeout/remote/kubeconfig.go": silence(viaKubeconfig(remote.Kubeconfig)),
	"resttimeout/remote/loaded.go":     silence(func(_ context.Context, host string) error { return remote.Loaded(host) }),
	"resttimeout/remote/late.go":       silence(viaKubeconfig(remote.Late)),
	"resttimeout/remote/shared.go":     sharedConfig,
	"resttimeout/remote/number.go":     bareNumber,
	"watchtimeout/cut/watch.go":        cutWatch,

	"deleteerr/bare/reconciler.go":     deletes(func(c clients) reconcile.Reconciler { return &bare.Reconciler{Client: c} }),
	"deleteerr/blank/reconciler.go":    deletes(func(c clients) reconcile.Reconciler { return &blank.Reconciler{Client: c} }),
	"deleteerr/logged/reconciler.go":   deletes(func(c clients) reconcile.Reconciler { return &logged.Reconciler{Client: c} }),
	"deleteerr/notfound/reconciler.go": deletes(func(c clients) reconcile.Reconciler { return &notfound.Reconciler{Client: c} }),
	"deleteerr/compared/reconciler.go": deletes(func(c clients) reconcile.Reconciler { return &compared.Reconciler{Client: c} }),
	"deleteerr/early/reconciler.go":    deletes(func(c clients) reconcile.Reconciler { return &early.Reconciler{Client: c} }),
	"deleteerr/gathered/reconciler.go": deletes(func(c clients) reconcile.Reconciler { return &gathered.Reconciler{Client: c} }),
	"deleteerr/helper/reconciler.go":   deletes(func(c clients) reconcile.Reconciler { return &helper.Reconciler{Client: c} }),
	"deleteerr/retried/reconciler.go":  deletes(func(c clients) reconcile.Reconciler { return &retried.Reconciler{Client: c} }),
	"deleteerr/scoped/reconciler.go":   deletes(func(c clients) reconcile.Reconciler { return &scoped.Reconciler{Client: c} }),
	"deleteerr/switched/reconciler.go": deletes(func(c clients) reconcile.Reconciler { return &switched.Reconciler{Client: c} }),
	"deleteerr/typed/reconciler.go":    deletes(func(c clients) reconcile.Reconciler { return &typed.Reconciler{Client: c, Clients: c.typed} }),

	"deletenotfound/returned/reconciler.go": deletes(func(c clients) reconcile.Reconciler { return &returned.Reconciler{Client: c} }),
	"finalizererr/logged/reconciler.go":     updates(func(c clients) reconcile.Reconciler { return &unstored.Reconciler{Client: c} }),

	"deletefallthrough/remade/reconciler.go":  noFailure(func(c clients) reconcile.Reconciler { return &remade.Reconciler{Client: c} }),
	"deletegate/secret/reconciler.go":         deletes(func(c clients) reconcile.Reconciler { return &secret.Reconciler{Client: c} }),
	"deletewait/owned/reconciler.go":          noFailure(func(c clients) reconcile.Reconciler { return &owned.Reconciler{Client: c} }),
	"finalizeradd/refused/reconciler.go":      heldByAnother(func(c clients) reconcile.Reconciler { return &refused.Reconciler{Client: c} }),
	"finalizerorder/first/reconciler.go":      deletes(func(c clients) reconcile.Reconciler { return &first.Reconciler{Client: c} }),
	"finalizerstore/emptypatch/reconciler.go": noFailure(func(c clients) reconcile.Reconciler { return &emptypatch.Reconciler{Client: c} }),
	"lookuperr/guarded/reconciler.go":         reads(func(c clients) reconcile.Reconciler { return &guarded.Reconciler{Client: c, Clients: c.typed} }),
	"tombstone/asserted/handler.go":           missedDelete(asserted.Handler),
	"jobpods/plain/job.go":                    deletedJob(plain.Cancel),

	"ctxwait/sleep/reconciler.go": waiting(func(ready func() bool) reconcile.Reconciler { return &sleep.Reconciler{Ready: ready} }),
	"ctxwait/poll/reconciler.go":  waiting(func(ready func() bool) reconcile.Reconciler { return &poll.Reconciler{Ready: ready} }),

	"neverstop/loops/until.go":         cancelled(loops.Until),
	"neverstop/loops/informer.go":      cancelled(func(ctx context.Context) { loops.Informer(ctx, kubernetes.NewForConfigOrDie(ctrl.GetConfigOrDie())) }),
	"queueshutdown/open/controller.go": cancelled(func(ctx context.Context) { open.New().Run(ctx) }),
}

func main() {
	if len(os.Args) != 2 || scenes[os.Args[1]] == nil {
		log.Fatalf("no scene for %q", os.Args[1:])
	}
	scenes[os.Args[1]](context.Background())
}

// startControlPlane leaves its servers running, for the harness to end, and writes $KUBECONFIG.
func startControlPlane(context.Context) {
	env := &envtest.Environment{ControlPlane: fixture.Loopback()}
	must(env.Start())
	check(os.WriteFile(os.Getenv("KUBECONFIG"), env.KubeConfig, 0o600))
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}
