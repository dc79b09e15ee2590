package withheld

import (
	"context"
	"fmt"
	"sync"
	"time"

	"github.com/go-logr/logr"
	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

type helped struct {
	client.Client
	log     logr.Logger
	machine Machine
	mu      sync.Mutex
}

func (r *helped) fail(err error, doing string) error {
	r.log.Error(err, doing)
	return fmt.Errorf("%s: %w", doing, err)
}

func (r *helped) forgive(err error) error {
	r.log.Error(err, "going on")
	return nil
}

func (r *helped) note(ctx context.Context, pod *corev1.Pod, err error) error {
	pod.Status.Message = err.Error()
	return r.Status().Update(ctx, pod)
}

func (r *helped) noteAndForce(ctx context.Context, pod *corev1.Pod, err error) error {
	_ = r.machine.Force()
	return r.note(ctx, pod, err)
}

type Wrapped struct{ helped }

func (r *Wrapped) Reconcile(ctx context.Context, _ ctrl.Request) (ctrl.Result, error) {
	if err := r.first(ctx); err != nil {
		return ctrl.Result{}, r.fail(err, "settling")
	}
	return ctrl.Result{}, r.forgiving(ctx)
}

func (r *Wrapped) first(ctx context.Context) error {
	time.Sleep(time.Second) // want "this sleep"
	return nil
}

func (r *Wrapped) forgiving(ctx context.Context) error { return r.forgive(r.second(ctx)) }

func (r *Wrapped) second(ctx context.Context) error {
	time.Sleep(time.Second) // want "this sleep" nofix:"taken for"
	return nil
}

// A shutdown fails the Create today, and the note that follows is never sent.
type Noted struct{ helped }

func (r *Noted) Reconcile(ctx context.Context, _ ctrl.Request) (ctrl.Result, error) {
	pod := &corev1.Pod{}
	if err := r.start(ctx, pod); err != nil {
		return ctrl.Result{}, r.note(ctx, pod, err)
	}
	if err := r.onlyWait(ctx); err != nil {
		return ctrl.Result{}, r.note(ctx, pod, err)
	}
	if err := r.startForced(ctx, pod); err != nil {
		return ctrl.Result{}, r.noteAndForce(ctx, pod, err)
	}
	return ctrl.Result{}, nil
}

func (r *Noted) start(ctx context.Context, pod *corev1.Pod) error {
	if err := r.Create(ctx, pod); err != nil {
		return err
	}
	time.Sleep(time.Second) // want "this sleep"
	return nil
}

func (r *Noted) onlyWait(ctx context.Context) error {
	time.Sleep(time.Second) // want "this sleep" nofix:"taken for"
	return nil
}

func (r *Noted) startForced(ctx context.Context, pod *corev1.Pod) error {
	if err := r.Create(ctx, pod); err != nil {
		return err
	}
	time.Sleep(time.Second) // want "this sleep" nofix:"taken for"
	return nil
}

type NotedForGood struct{ helped }

func (r *NotedForGood) Reconcile(ctx context.Context, _ ctrl.Request) (ctrl.Result, error) {
	pod := &corev1.Pod{}
	defer func() { _ = r.Status().Update(context.WithoutCancel(ctx), pod) }()
	if err := r.start(ctx, pod); err != nil {
		pod.Status.Phase = corev1.PodFailed
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, nil
}

func (r *NotedForGood) start(ctx context.Context, pod *corev1.Pod) error {
	if err := r.Create(ctx, pod); err != nil {
		return err
	}
	time.Sleep(time.Second) // want "this sleep" nofix:"taken for"
	return nil
}

type InLoop struct {
	helped
	ready bool
}

func (r *InLoop) Reconcile(ctx context.Context, _ ctrl.Request) (ctrl.Result, error) {
	if err := r.lockedThroughout(ctx); err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, r.lockedEachRound(ctx)
}

func (r *InLoop) lockedThroughout(ctx context.Context) error {
	r.mu.Lock()
	for {
		if r.ready {
			r.mu.Unlock()
			return nil
		}
		time.Sleep(time.Second) // want "still do what must follow" nofix:"skip work"
	}
}

func (r *InLoop) lockedEachRound(ctx context.Context) error {
	for {
		r.mu.Lock()
		ready := r.ready
		r.mu.Unlock()
		if ready {
			return nil
		}
		time.Sleep(time.Second) // want "this sleep"
	}
}

type ReadsBesideError struct{ helped }

func (r *ReadsBesideError) Reconcile(ctx context.Context, _ ctrl.Request) (ctrl.Result, error) {
	pod, err := r.awaitPod(ctx)
	if err != nil {
		r.log.Error(err, "not ready", "pod", pod.Name)
	}
	return ctrl.Result{}, err
}

func (r *ReadsBesideError) awaitPod(ctx context.Context) (*corev1.Pod, error) {
	pod := &corev1.Pod{}
	time.Sleep(time.Second) // want "this sleep" nofix:"other results"
	return pod, r.Get(ctx, client.ObjectKey{Name: "probe"}, pod)
}
