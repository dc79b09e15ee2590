// The delete handler takes its argument for a Secret.
package asserted

import (
	corev1 "k8s.io/api/core/v1"
	"k8s.io/client-go/tools/cache"
)

func Handler(deleted chan<- string) cache.ResourceEventHandler {
	return cache.ResourceEventHandlerFuncs{
		DeleteFunc: func(obj any) {
			deleted <- obj.(*corev1.Secret).Name
		},
	}
}
