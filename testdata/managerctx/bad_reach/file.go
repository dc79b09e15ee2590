package main

import (
	"context"

	ctrl "sigs.k8s.io/controller-runtime"
)

func wholeFile(mgr ctrl.Manager) {
	go mgr.Start(context.TODO())
}

//shutdownlint:file-ignore managerctx these jobs end with the process
