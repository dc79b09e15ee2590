// Package api holds a custom resource.
package api

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
)

type Queue struct {
	metav1.TypeMeta
	metav1.ObjectMeta
	Status struct{ Phase string }
}

func (q *Queue) DeepCopyObject() runtime.Object {
	out := *q
	q.ObjectMeta.DeepCopyInto(&out.ObjectMeta)
	return &out
}

func Release(obj client.Object, name string) { controllerutil.RemoveFinalizer(obj, name) }
