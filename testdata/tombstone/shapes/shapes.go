package shapes

import (
	"sync"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/client-go/tools/cache"
	"k8s.io/client-go/util/workqueue"
	"k8s.io/klog/v2"
)

type Index struct {
	known sync.Map
	queue workqueue.TypedInterface[string]
}

func (x *Index) Handlers() []cache.ResourceEventHandler {
	return []cache.ResourceEventHandler{
		x,
		cache.ResourceEventHandlerFuncs{DeleteFunc: func(obj any) {
			switch obj := obj.(type) { // want "skips the delete"
			case *corev1.Pod:
				x.known.Delete(obj.UID)
			case *corev1.Node:
				x.known.Delete(obj.Name)
			}
		}},
		cache.ResourceEventHandlerFuncs{DeleteFunc: func(obj any) {
			object, _ := meta.Accessor(obj) // want "panics"
			x.known.Delete(object.GetUID())
		}},
		cache.ResourceEventHandlerDetailedFuncs{DeleteFunc: func(obj any) {
			if name, err := cache.ObjectToName(obj); err == nil { // want "use cache.DeletionHandlingObjectToName"
				x.queue.Add(name.String())
			}
		}},
		cache.ResourceEventHandlerFuncs{DeleteFunc: x.blank},
		cache.ResourceEventHandlerFuncs{DeleteFunc: x.notOpened},
		cache.ResourceEventHandlerFuncs{DeleteFunc: x.textbook},
		cache.ResourceEventHandlerFuncs{DeleteFunc: x.resync},
		cache.ResourceEventHandlerFuncs{DeleteFunc: x.byKey},
		cache.ResourceEventHandlerFuncs{DeleteFunc: x.recursive},
		cache.ResourceEventHandlerFuncs{DeleteFunc: unwrapping(x.wrapped)},
		cache.ResourceEventHandlerFuncs{DeleteFunc: func(obj any) { x.known.Store(obj, true) }},
	}
}

func (x *Index) OnAdd(any, bool) {}

func (x *Index) OnUpdate(_, _ any) {}

func (x *Index) OnDelete(obj any) {
	x.known.Delete(obj.(*corev1.Pod).UID) // want "panics"
}

func (x *Index) blank(obj any) {
	pod, ok := obj.(*corev1.Pod) // want "panics; go on with the object that is unwrapped"
	if !ok {
		if _, ok := obj.(cache.DeletedFinalStateUnknown).Obj.(*corev1.Pod); !ok {
			return
		}
	}
	x.known.Delete(pod.UID)
}

func (x *Index) notOpened(obj any) {
	if last, ok := obj.(cache.DeletedFinalStateUnknown); ok {
		obj = last
	}
	if pod, ok := obj.(*corev1.Pod); ok { // want "skips the delete"
		x.known.Delete(pod.UID)
	}
}

func (x *Index) textbook(obj any) {
	pod, ok := obj.(*corev1.Pod)
	if !ok {
		last, ok := obj.(cache.DeletedFinalStateUnknown)
		if !ok {
			return
		}
		if pod, ok = last.Obj.(*corev1.Pod); !ok {
			return
		}
	}
	x.known.Delete(pod.UID)
}

func (x *Index) resync(obj any) {
	if pod, ok := obj.(*corev1.Pod); ok {
		x.known.Delete(pod.UID)
		return
	}
	x.queue.Add("everything")
}

func (x *Index) byKey(obj any) {
	if pod, ok := obj.(*corev1.Pod); ok {
		klog.InfoS("deleted", "pod", pod.Name)
	}
	if key, err := cache.DeletionHandlingMetaNamespaceKeyFunc(obj); err == nil {
		x.queue.Add(key)
	}
}

func (x *Index) recursive(obj any) {
	switch obj := obj.(type) {
	case *corev1.Pod:
		x.known.Delete(obj.UID)
	case cache.DeletedFinalStateUnknown:
		x.recursive(obj.Obj)
	}
}

func unwrapping(handle func(any)) func(any) {
	return func(obj any) {
		if last, ok := obj.(cache.DeletedFinalStateUnknown); ok {
			obj = last.Obj
		}
		handle(obj)
	}
}

func (x *Index) wrapped(obj any) { x.known.Delete(obj.(*corev1.Pod).UID) }
