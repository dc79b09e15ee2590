// A handler does two things with its argument.
package twice

import (
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/client-go/tools/cache"
	"k8s.io/client-go/util/workqueue"
)

func Handlers(queue workqueue.TypedInterface[string]) []cache.ResourceEventHandler {
	return []cache.ResourceEventHandler{
		cache.ResourceEventHandlerFuncs{DeleteFunc: func(obj any) {
			key, err := cache.MetaNamespaceKeyFunc(obj) // want "skips the delete"
			if err != nil {
				return
			}
			if object, err := meta.Accessor(obj); err == nil && object.GetNamespace() != "" {
				queue.Add(key)
			}
		}},
		cache.ResourceEventHandlerFuncs{DeleteFunc: func(obj any) {
			key, err := cache.DeletionHandlingMetaNamespaceKeyFunc(obj)
			if err != nil {
				return
			}
			if obj.(*corev1.Secret).Type == corev1.SecretTypeTLS { // want "panics"
				queue.Add(key)
			}
		}},
	}
}
