package main

import (
	"context"
	"errors"
	"fmt"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/fields"
	"k8s.io/apimachinery/pkg/watch"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/tools/cache"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// missedDelete deletes a Secret while an informer's watches fail, so that it learns of that by listing again.
func missedDelete(handler func(deleted chan<- string) cache.ResourceEventHandler) func(context.Context) {
	return func(ctx context.Context) {
		c, meta := newNamespace(ctx)
		secret := &corev1.Secret{ObjectMeta: meta}
		check(c.Create(ctx, secret))
		source := cache.NewListWatchFromClient(kubernetes.NewForConfigOrDie(ctrl.GetConfigOrDie()).CoreV1().RESTClient(), "secrets", meta.Namespace, fields.Everything())
		source.WatchFuncWithContext = func(context.Context, metav1.ListOptions) (watch.Interface, error) {
			return nil, errors.New("the watch broke")
		}
		deleted := make(chan string)
		_, informer := cache.NewInformerWithOptions(cache.InformerOptions{ListerWatcher: source, ObjectType: &corev1.Secret{}, Handler: handler(deleted)})
		go informer.RunWithContext(ctx)
		cache.WaitForCacheSync(ctx.Done(), informer.HasSynced)
		check(c.Delete(ctx, secret))
		fmt.Println("handled the delete of", <-deleted)
	}
}

// deletedJob tells what the API server asks of the garbage collector for a Job: with the finalizer
// "orphan", to keep its pods.
func deletedJob(remove func(context.Context, client.Client, *batchv1.Job) error) func(context.Context) {
	return func(ctx context.Context) {
		c, meta := newNamespace(ctx)
		job := &batchv1.Job{ObjectMeta: meta}
		job.Spec.Template.Spec = corev1.PodSpec{RestartPolicy: corev1.RestartPolicyNever, Containers: []corev1.Container{{Name: "work", Image: "work"}}}
		check(c.Create(ctx, job))
		check(remove(ctx, c, job))
		err := c.Get(ctx, client.ObjectKeyFromObject(job), job)
		check(client.IgnoreNotFound(err))
		fmt.Printf("job gone: %t, finalizers: %v\n", apierrors.IsNotFound(err), job.Finalizers)
	}
}
