package conditions

import (
	"context"
	"log/slog"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
)

func (r *Reconciler) ReadLock(ctx context.Context, parent *corev1.Pod) error {
	r.mu.RLock()
	_ = r.Delete(ctx, secret("key")) // want "release what is held"
	r.mu.RUnlock()
	return r.release(ctx, parent)
}

func (r *Reconciler) Group(ctx context.Context, parent *corev1.Pod) error {
	r.group.Add(1)
	_ = r.Delete(ctx, secret("key")) // want "release what is held"
	r.group.Done()
	return r.release(ctx, parent)
}

func (r *Reconciler) Slot(ctx context.Context, parent *corev1.Pod) error {
	r.slots <- struct{}{}
	_ = r.Delete(ctx, secret("key")) // want "release what is held"
	<-r.slots
	return r.release(ctx, parent)
}

func (r *Reconciler) Token(ctx context.Context, parent *corev1.Pod) error {
	<-r.slots
	_ = r.Delete(ctx, secret("key")) // want "release what is held"
	r.slots <- struct{}{}
	return r.release(ctx, parent)
}

func (r *Reconciler) Weighted(ctx context.Context, parent *corev1.Pod) error {
	if err := r.weighted.Acquire(ctx, 1); err != nil {
		return err
	}
	_ = r.Delete(ctx, secret("key")) // want "release what is held"
	r.weighted.Release(1)
	return r.release(ctx, parent)
}

func (r *Reconciler) Flush(ctx context.Context, parent *corev1.Pod) error {
	_, _ = r.audit.WriteString("deleting")
	_ = r.Delete(ctx, secret("key")) // want "release what is held"
	_ = r.audit.Flush()
	return r.release(ctx, parent)
}

func (r *Reconciler) Atomic(ctx context.Context, parent *corev1.Pod) error {
	r.running.Add(1)
	_ = r.Delete(ctx, secret("key")) // want "release what is held"
	r.running.Add(-1)
	return r.release(ctx, parent)
}

func (r *Reconciler) Counter(ctx context.Context, parent *corev1.Pod) error {
	r.inFlight++
	_ = r.Delete(ctx, secret("key")) // want "release what is held"
	r.inFlight--
	return r.release(ctx, parent)
}

func (r *Reconciler) OwnInterface(ctx context.Context, parent *corev1.Pod) error {
	r.Keys.Take(parent.Name)
	_ = r.Delete(ctx, secret("key")) // want "release what is held"
	r.Keys.Give(parent.Name)
	return r.release(ctx, parent)
}

func (r *Reconciler) Closure(ctx context.Context, parent *corev1.Pod) error {
	unlock := r.lock()
	_ = r.Delete(ctx, secret("key")) // want "release what is held"
	unlock()
	return r.release(ctx, parent)
}

func (r *Reconciler) Helpers(ctx context.Context, parent *corev1.Pod) error {
	r.enter()
	_ = r.Delete(ctx, secret("key")) // want "release what is held"
	r.leave()
	return r.release(ctx, parent)
}

func (r *Reconciler) Closed(ctx context.Context, parent *corev1.Pod) error {
	done := make(chan struct{})
	go func() { <-done }()
	_ = r.Delete(ctx, secret("key")) // want "release what is held"
	close(done)
	return r.release(ctx, parent)
}

func (r *Reconciler) InUse(ctx context.Context, parent *corev1.Pod) error {
	if r.busy[parent.Name] {
		return nil
	}
	r.busy[parent.Name] = true
	_ = r.Delete(ctx, secret("key")) // want "is lost" nofix:"may not come back"
	delete(r.busy, parent.Name)
	return r.release(ctx, parent)
}

func (r *Reconciler) AtTimes(ctx context.Context, parent *corev1.Pod) error {
	if r.Verbose {
		r.mu.Lock()
	}
	_ = r.Delete(ctx, secret("key")) // want "release what is held"
	if r.Verbose {
		r.mu.Unlock()
	}
	return r.release(ctx, parent)
}

func (r *Reconciler) ByHelpersOnState(ctx context.Context, parent *corev1.Pod) error {
	r.begin()
	_ = r.Delete(ctx, secret("key")) // want "is lost"
	r.end()
	return r.release(ctx, parent)
}

func (r *Reconciler) LockedLater(ctx context.Context, parent *corev1.Pod) error {
	slog.Info("cleaning up")
	_ = r.Delete(ctx, secret("key")) // want "; return it unless"
	r.mu.Lock()
	r.mu.Unlock()
	return r.release(ctx, parent)
}

func (r *Reconciler) lock() func() {
	r.mu.Lock()
	return r.mu.Unlock
}

func (r *Reconciler) enter() { r.mu.Lock() }
func (r *Reconciler) leave() { r.mu.Unlock() }
func (r *Reconciler) begin() { r.inFlight++ }
func (r *Reconciler) end()   { r.inFlight-- }

func (r *Reconciler) CheckedFlush(ctx context.Context, parent *corev1.Pod) error {
	_ = r.Delete(ctx, secret("key")) // want "is lost"
	if err := r.audit.Flush(); err != nil {
		return err
	}
	return r.release(ctx, parent)
}

func (r *Reconciler) UnlockedOnEachPath(ctx context.Context, parent *corev1.Pod) error {
	r.mu.Lock()
	_ = r.Delete(ctx, secret("key")) // want "is lost"
	controllerutil.RemoveFinalizer(parent, finalizer)
	if err := r.Update(ctx, parent); err != nil {
		r.mu.Unlock()
		return err
	}
	r.mu.Unlock()
	return nil
}

func (r *Reconciler) neverFailed(ctx context.Context) error {
	_ = r.Delete(ctx, secret("key")) // want "is lost" nofix:"an unlock, a release"
	return nil
}

func (r *Reconciler) CallerUnlocks(ctx context.Context) error {
	r.mu.Lock()
	if err := r.neverFailed(ctx); err != nil {
		return err
	}
	r.mu.Unlock()
	return nil
}

func (r *Reconciler) FunctionValues(ctx context.Context, parent *corev1.Pod, take func() bool, give func()) error {
	if !take() {
		return nil
	}
	_ = r.Delete(ctx, secret("key")) // want "is lost" nofix:"an unlock, a release"
	err := r.release(ctx, parent)
	give()
	return err
}

func (r *Reconciler) takeLease(ctx context.Context) error { return r.Create(ctx, secret("lease")) }

func (r *Reconciler) Lease(ctx context.Context, parent *corev1.Pod) error {
	if err := r.takeLease(ctx); err != nil {
		return err
	}
	_ = r.Delete(ctx, secret("key")) // want "release what is held"
	if err := r.Delete(ctx, secret("lease")); err != nil {
		return err
	}
	return r.release(ctx, parent)
}
