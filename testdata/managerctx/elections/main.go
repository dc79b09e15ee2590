// Leader elections on contexts that end, and that do not.
package main

import (
	"context"

	"k8s.io/client-go/tools/leaderelection"
	ctrl "sigs.k8s.io/controller-runtime"
)

var config = leaderelection.LeaderElectionConfig{ReleaseOnCancel: true}

func main() {
	leaderelection.RunOrDie(context.Background(), config) // want "ReleaseOnCancel never acts"
	campaign(context.TODO())                              // want "ReleaseOnCancel never acts"
	campaign(ctrl.SetupSignalHandler())
	onlyDeferred()
}

func campaign(ctx context.Context) {
	if elector, err := leaderelection.NewLeaderElector(config); err == nil {
		elector.Run(ctx)
	}
}

func onlyDeferred() {
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	leaderelection.RunOrDie(ctx, config) // want "ReleaseOnCancel never acts"
}

func Resigns(work func()) {
	ctx, resign := context.WithCancel(context.Background())
	leaderelection.RunOrDie(ctx, leaderelection.LeaderElectionConfig{Callbacks: leaderelection.LeaderCallbacks{
		OnStartedLeading: func(context.Context) { work(); resign() },
	}})
}
