package main

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"path"
	"sync/atomic"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/kubernetes"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"example.com/fixtures/internal/fixture"
	"example.com/fixtures/witness/internal/family"
)

// clients are what a reconciler is given.
type clients struct {
	client.Client
	typed kubernetes.Interface
}

type newReconciler func(clients) reconcile.Reconciler

func deletes(build newReconciler) func(context.Context) {
	return func(ctx context.Context) {
		fmt.Println("failing deletes:", deleteParent(ctx, build, http.MethodDelete, true))
		fmt.Println("absent child:", deleteParent(ctx, build, "", false))
	}
}

func updates(build newReconciler) func(context.Context) {
	return func(ctx context.Context) {
		fmt.Println("failing updates:", deleteParent(ctx, build, http.MethodPut, false))
	}
}

func reads(build newReconciler) func(context.Context) {
	return func(ctx context.Context) {
		fmt.Println("failing reads:", deleteParent(ctx, build, http.MethodGet, true))
	}
}

func noFailure(build newReconciler) func(context.Context) {
	return func(ctx context.Context) { fmt.Println("no failure:", deleteParent(ctx, build, "", true)) }
}

// heldByAnother reconciles a deleted parent that has only another's finalizer.
func heldByAnother(build newReconciler) func(context.Context) {
	return func(ctx context.Context) {
		c, meta := newNamespace(ctx)
		meta.Finalizers = []string{"example.com/another"}
		parent := &corev1.ConfigMap{ObjectMeta: meta}
		check(c.Create(ctx, parent))
		check(c.Delete(ctx, parent))
		_, err := build(clients{Client: c}).Reconcile(ctx, ctrl.Request{NamespacedName: client.ObjectKeyFromObject(parent)})
		fmt.Println("reconcile ended:", err)
	}
}

// newNamespace returns a client, and a name in a namespace that no other scene uses.
func newNamespace(ctx context.Context) (client.Client, metav1.ObjectMeta) {
	c := must(client.New(ctrl.GetConfigOrDie(), client.Options{}))
	namespace := &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{GenerateName: "witness-"}}
	check(c.Create(ctx, namespace))
	return c, metav1.ObjectMeta{Namespace: namespace.Name, Name: "a"}
}

// deleteParent tells what a reconciler makes of a deleted parent, when its first two requests with
// the given method for the parent or the child fail.
func deleteParent(ctx context.Context, build newReconciler, failing string, hasChild bool) string {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	c, meta := newNamespace(ctx)
	meta.Finalizers = []string{family.Finalizer}
	parent := &corev1.ConfigMap{ObjectMeta: meta}
	child := family.Child(ctrl.Request{NamespacedName: client.ObjectKeyFromObject(parent)})
	check(c.Create(ctx, parent))
	if hasChild {
		check(c.Create(ctx, child))
	}
	check(c.Delete(ctx, parent))

	awaitPass := startReconciler(ctx, build, meta.Namespace, failing)
	gone := func(object client.Object) bool {
		err := c.Get(ctx, client.ObjectKeyFromObject(object), object)
		check(client.IgnoreNotFound(err))
		return apierrors.IsNotFound(err)
	}
	if wait.PollUntilContextTimeout(ctx, 100*time.Millisecond, patience, true, func(context.Context) (bool, error) { return gone(parent), nil }) != nil {
		return "parent Terminating"
	}
	if awaitPass(); gone(child) {
		return "parent gone, child gone"
	}
	return "parent gone, child left"
}

func startReconciler(ctx context.Context, build newReconciler, namespace, failing string) (awaitPass func()) {
	var tries atomic.Int32
	cfg, options := ctrl.GetConfigOrDie(), fixture.Options()
	cfg.Wrap(func(next http.RoundTripper) http.RoundTripper { return flaky{next, failing, &tries} })
	options.Cache.DefaultNamespaces = map[string]cache.Config{namespace: {}}
	mgr := must(ctrl.NewManager(cfg, options))
	reconciler, idle := build(clients{mgr.GetClient(), kubernetes.NewForConfigOrDie(cfg)}), make(chan struct{}, 1)
	idle <- struct{}{}
	check(ctrl.NewControllerManagedBy(mgr).For(&corev1.ConfigMap{}).Complete(reconcile.Func(func(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
		<-idle
		defer func() { idle <- struct{}{} }()
		return reconciler.Reconcile(ctx, req)
	})))
	go func() { check(mgr.Start(ctx)) }()
	return func() { idle <- <-idle }
}

// flaky fails the first two requests with a method for an object called "a", and hands all others to the API server.
type flaky struct {
	next   http.RoundTripper
	method string
	tries  *atomic.Int32
}

func (f flaky) RoundTrip(req *http.Request) (*http.Response, error) {
	if req.Method == f.method && path.Base(req.URL.Path) == "a" && f.tries.Add(1) <= 2 {
		return nil, errors.New("the network failed")
	}
	return f.next.RoundTrip(req)
}
