// Package slips has handlers whose code for a tombstone does not work.
package slips

import (
	"sync"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/client-go/tools/cache"
	"k8s.io/klog/v2"
)

type Index struct{ known sync.Map }

func (x *Index) Handlers() []cache.ResourceEventHandlerFuncs {
	return []cache.ResourceEventHandlerFuncs{
		{DeleteFunc: x.dropped},
		{DeleteFunc: x.hidden},
		{DeleteFunc: x.pointer},
		{DeleteFunc: x.pointerCase},
		{DeleteFunc: x.pointerCompared},
		{DeleteFunc: x.otherKind},
		{DeleteFunc: x.filtered},
	}
}

func (x *Index) dropped(obj any) {
	pod, ok := obj.(*corev1.Pod) // want "panics"
	if !ok {
		last, ok := obj.(cache.DeletedFinalStateUnknown)
		if !ok {
			return
		}
		_, ok = last.Obj.(*corev1.Pod)
		if !ok {
			return
		}
	}
	x.known.Delete(pod.UID)
}

func (x *Index) hidden(obj any) {
	pod, ok := obj.(*corev1.Pod) // want "panics"
	if !ok {
		last, ok := obj.(cache.DeletedFinalStateUnknown)
		if !ok {
			return
		}
		pod, ok := last.Obj.(*corev1.Pod)
		if !ok {
			return
		}
		klog.InfoS("a delete was missed", "pod", pod.Name)
	}
	x.known.Delete(pod.UID)
}

func (x *Index) pointer(obj any) {
	if last, ok := obj.(*cache.DeletedFinalStateUnknown); ok { // want "test for the value"
		klog.Infof("a delete was missed: %v", last)
		obj = last.Obj
	}
	x.known.Delete(obj.(*corev1.Pod).UID)
}

func (x *Index) pointerCase(obj any) {
	switch obj := obj.(type) { // want "test for the value"
	case *corev1.Pod:
		x.known.Delete(obj.UID)
	case *cache.DeletedFinalStateUnknown:
		x.known.Delete(obj.Obj.(*corev1.Pod).UID)
	}
}

func (x *Index) pointerCompared(obj any) {
	if last, _ := obj.(*cache.DeletedFinalStateUnknown); last != nil { // want "test for the value" nofix:"needs mending"
		obj = last.Obj
	}
	x.known.Delete(obj.(*corev1.Pod).UID)
}

func (x *Index) otherKind(obj any) {
	pod, ok := obj.(*corev1.Pod) // want "panics" nofix:"needs mending"
	if !ok {
		if _, ok := obj.(cache.DeletedFinalStateUnknown).Obj.(*corev1.Node); !ok {
			return
		}
	}
	x.known.Delete(pod.UID)
}

func isManaged(obj any) bool {
	pod, ok := obj.(*corev1.Pod) // want "skips the delete"
	return ok && pod.Labels["managed"] != ""
}

func (x *Index) filtered(obj any) {
	if isManaged(obj) {
		x.known.Delete(obj.(*corev1.Pod).UID)
	}
}
