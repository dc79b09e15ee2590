// The way from a lost error to the finalizer's removal is not a straight one.
package indirect

import (
	"context"
	"errors"
	"log"
	"slices"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	typedcorev1 "k8s.io/client-go/kubernetes/typed/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	"example.com/fixtures/deleteerr/indirect/dns"
	"example.com/fixtures/deleteerr/indirect/keeper"
)

const name = "example.com/zone"

type zones interface {
	Close(ctx context.Context, name string) error
}

type Reconciler struct {
	client.Client
	sdk               dns.SDK
	careless, careful zones
}

func New(c client.Client, sdk dns.SDK) *Reconciler {
	return &Reconciler{c, sdk, dns.Careless{SDK: sdk}, dns.Careful{SDK: sdk}}
}

func (r *Reconciler) release(ctx context.Context, svc *corev1.Service) error {
	controllerutil.RemoveFinalizer(svc, name)
	return r.Update(ctx, svc)
}

func (r *Reconciler) ReconcileByCallback(ctx context.Context, svc *corev1.Service) error {
	return keeper.Run(ctx, r.Client, svc, func(ctx context.Context) error {
		_ = r.sdk.RevokeKey(ctx, "expired")
		return nil
	}, r.dropZone)
}

func (r *Reconciler) dropZone(ctx context.Context) error {
	_ = r.sdk.DeleteZone(ctx, "shared") // want "removed anyway" nofix:"outside SDK"
	return nil
}

func (r *Reconciler) ReconcileByInterface(ctx context.Context, svc *corev1.Service) error {
	if err := r.careless.Close(ctx, svc.Name); err != nil { // want "Close drops the error" nofix:"another package"
		return err
	}
	if err := r.careful.Close(ctx, svc.Name); err != nil {
		return err
	}
	_ = r.careful.Close(ctx, svc.Namespace) // want "removed anyway" nofix:"outside SDK"
	return r.release(ctx, svc)
}

func (r *Reconciler) ReconcileBesideGoroutine(ctx context.Context, svc *corev1.Service) error {
	r.start(ctx, svc.Name)
	return r.release(ctx, svc)
}

func (r *Reconciler) start(ctx context.Context, key string) { go r.revoke(ctx, key) }

func (r *Reconciler) revoke(ctx context.Context, key string) {
	_ = r.sdk.RevokeKey(ctx, key) // want "removed anyway" nofix:"returns no error"
	_ = r.sdk.UpgradeRelease(ctx, key)
}

func (r *Reconciler) ReconcileWithDefer(ctx context.Context, svc *corev1.Service) (err error) {
	defer func() {
		if err == nil {
			svc.Finalizers = slices.DeleteFunc(svc.Finalizers, func(other string) bool { return other == name })
			err = r.Update(ctx, svc)
		}
	}()
	_ = r.sdk.RevokeKey(ctx, svc.Name) // want "removed anyway" nofix:"outside SDK"
	return r.sdk.DeleteZone(ctx, svc.Name)
}

func (r *Reconciler) ReconcileInverted(ctx context.Context, svc *corev1.Service) error {
	if err := r.sdk.DeleteZone(ctx, "a"); errors.Is(err, dns.ErrNoZone) { // want "removed anyway" nofix:"outside SDK"
		return err
	}
	if err := r.sdk.DeleteZone(ctx, "b"); err == dns.ErrNoZone { // want "removed anyway" nofix:"outside SDK"
		return err
	}
	var missing *dns.MissingError
	if err := r.sdk.DeleteZone(ctx, "c"); err != nil && errors.As(err, &missing) { // want "removed anyway" nofix:"outside SDK"
		return err
	}
	return r.release(ctx, svc)
}

func (r *Reconciler) ReconcileNotInverted(ctx context.Context, svc *corev1.Service) error {
	if err := r.sdk.DeleteZone(ctx, "a"); err != nil && !errors.Is(err, dns.ErrNoZone) {
		return err
	}
	var answer *dns.MissingError
	if err := r.sdk.DeleteZone(ctx, "b"); errors.As(err, &answer) && answer.Code != 404 {
		return err
	}
	if err := r.deleteOrRetry(ctx); errors.Is(err, errRetry) {
		return err
	}
	return r.release(ctx, svc)
}

var errRetry = errors.New("try again")

func (r *Reconciler) deleteOrRetry(ctx context.Context) error {
	if err := r.sdk.DeleteZone(ctx, "c"); err != nil {
		log.Print(err)
		return errRetry
	}
	return nil
}

func (r *Reconciler) ReconcileOnOneBranch(ctx context.Context, svc *corev1.Service) error {
	err := r.sdk.DeleteZone(ctx, svc.Name) // want "removed anyway" nofix:"outside SDK"
	if len(svc.Status.Conditions) == 0 {
		return errors.Join(err, r.Status().Update(ctx, svc))
	}
	return r.release(ctx, svc)
}

func (r *Reconciler) ReconcileUnlessForced(ctx context.Context, svc *corev1.Service) error {
	err := r.sdk.DeleteZone(ctx, svc.Name)
	if svc.Annotations["force"] == "" && err != nil {
		return err
	}
	return r.release(ctx, svc)
}

// A condition on the object is gone with it.
func (r *Reconciler) ReconcileWithCondition(ctx context.Context, svc *corev1.Service) error {
	if err := r.sdk.DeleteZone(ctx, svc.Name); err != nil { // want "removed anyway" nofix:"outside SDK"
		markFailed(svc)
	}
	return r.release(ctx, svc)
}

func markFailed(obj client.Object) { obj.SetAnnotations(map[string]string{"zone": "left"}) }

// The next round of the loop is about another object.
func (r *Reconciler) Work(ctx context.Context, next func() *corev1.Service) {
	for {
		_ = r.sync(ctx, next())
	}
}

func (r *Reconciler) sync(ctx context.Context, svc *corev1.Service) error {
	if svc.DeletionTimestamp != nil {
		return r.release(ctx, svc)
	}
	_ = r.sdk.RevokeKey(ctx, "expired")
	return nil
}

// The caller asks again until the Secret is gone.
func (r *Reconciler) IsGone(ctx context.Context, secret *corev1.Secret) bool {
	_ = r.Delete(ctx, secret)
	return apierrors.IsNotFound(r.Get(ctx, client.ObjectKeyFromObject(secret), secret))
}

// The finalizers that are cleared are a child's, which lets no parent go.
func (r *Reconciler) ReconcileByForce(ctx context.Context, svc *corev1.Service, pods typedcorev1.PodInterface) error {
	_ = r.sdk.RevokeKey(ctx, svc.Name)
	return forceOut(ctx, pods, svc.Name)
}

func forceOut(ctx context.Context, pods typedcorev1.PodInterface, name string) error {
	if err := pods.Delete(ctx, name, metav1.DeleteOptions{}); client.IgnoreNotFound(err) != nil {
		return err
	}
	pod, err := pods.Get(ctx, name, metav1.GetOptions{})
	if err != nil {
		return client.IgnoreNotFound(err)
	}
	pod.Finalizers = nil
	_, err = pods.Update(ctx, pod, metav1.UpdateOptions{})
	return err
}
