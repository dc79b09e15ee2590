// The signal context is set up and used for an index, but Start gets TODO. The imports are renamed.
package main

import (
	stdctx "context"
	"log"

	corev1 "k8s.io/api/core/v1"
	runtime "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

func byNode(obj client.Object) []string {
	return []string{obj.(*corev1.Pod).Spec.NodeName}
}

func main() {
	ctx := runtime.SetupSignalHandler()
	operator, err := runtime.NewManager(runtime.GetConfigOrDie(), runtime.Options{})
	if err != nil {
		log.Fatal(err)
	}
	if err := operator.GetFieldIndexer().IndexField(ctx, &corev1.Pod{}, "node", byNode); err != nil {
		log.Fatal(err)
	}
	if err := operator.Start(stdctx.TODO()); err != nil { // want "nothing cancels"
		log.Fatal(err)
	}
}
