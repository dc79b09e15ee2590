// One file with a defect for each rule about programs. A comment names the one finding of its line.
package main

import (
	"context"
	"log"
	"os"
	"os/signal"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/tools/clientcmd"
	"k8s.io/client-go/util/workqueue"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
)

type reconciler struct {
	client.Client
	audit workqueue.TypedInterface[string]
}

func (r *reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	var parent corev1.ConfigMap
	if err := r.Get(ctx, req.NamespacedName, &parent); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	child := metav1.ObjectMeta{Namespace: req.Namespace, Name: req.Name}
	cfg, err := clientcmd.RESTConfigFromKubeConfig(parent.BinaryData["kubeconfig"])
	if err != nil {
		return ctrl.Result{}, err
	}
	remote, err := client.New(cfg, client.Options{}) // resttimeout
	if err != nil {
		return ctrl.Result{}, err
	}
	if err := remote.Delete(ctx, &corev1.Secret{ObjectMeta: child}); err != nil { // deleteerr
		log.Print(err)
	}
	if err := r.Delete(ctx, &corev1.Service{ObjectMeta: child}); err != nil { // deletenotfound
		return ctrl.Result{}, err
	}
	time.Sleep(5 * time.Second) // ctxwait
	controllerutil.RemoveFinalizer(&parent, "example.com/children")
	if err := r.Update(ctx, &parent); err != nil { // finalizererr
		log.Print(err)
	}
	return ctrl.Result{}, nil
}

func (r *reconciler) Run(ctx context.Context) {
	go wait.Until(r.work, time.Second, wait.NeverStop) // neverstop
	<-ctx.Done()
}

func (r *reconciler) work() {
	for key, closed := r.audit.Get(); !closed; key, closed = r.audit.Get() {
		r.audit.Done(key)
	}
}

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt) // sigterm
	defer stop()
	cfg := ctrl.GetConfigOrDie()
	cfg.Timeout = time.Minute                                            // watchtimeout
	mgr, err := ctrl.NewManager(cfg, ctrl.Options{LeaderElection: true}) // leaserelease
	if err != nil {
		log.Fatal(err)
	}
	r := &reconciler{Client: mgr.GetClient(), audit: workqueue.NewTyped[string]()} // queueshutdown
	go r.Run(ctx)
	log.Print(mgr.Start(context.TODO())) // managerctx
}
