package loops

import (
	"context"

	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/informers"
	"k8s.io/client-go/kubernetes"
)

// Informer starts its factory on NeverStop, although it has a context.
func Informer(ctx context.Context, clients kubernetes.Interface) {
	factory := informers.NewSharedInformerFactory(clients, 0)
	factory.Core().V1().ConfigMaps().Informer()
	factory.Start(wait.NeverStop)
	factory.WaitForCacheSync(ctx.Done())
}
