// Package index keeps objects in memory.
package index

import (
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/client-go/tools/cache"
)

type Index interface {
	Delete(obj runtime.Object) error
}

type inMemory struct{ objects cache.Store }

func New() Index { return inMemory{cache.NewStore(cache.MetaNamespaceKeyFunc)} }

func (i inMemory) Delete(obj runtime.Object) error { return i.objects.Delete(obj) }
