// The delete is in a Runnable's Start, ahead of its real work: an error from Start ends the whole manager.
package prober

import (
	"context"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/wait"
	"sigs.k8s.io/controller-runtime/pkg/client"
	logf "sigs.k8s.io/controller-runtime/pkg/log"
	"sigs.k8s.io/controller-runtime/pkg/manager"
)

type Prober struct {
	Client client.Client
	Probe  func(ctx context.Context)
}

func (p *Prober) SetupWithManager(mgr manager.Manager) error { return mgr.Add(p) }

func (p *Prober) Start(ctx context.Context) error {
	err := p.Client.DeleteAllOf(ctx, &corev1.Pod{}, client.InNamespace("probes"), client.HasLabels{"example.com/probe"}) // want "try it again later" nofix:"end the manager"
	if err != nil {
		logf.FromContext(ctx).Error(err, "the last run's probes stay until they expire")
	}
	wait.UntilWithContext(ctx, p.Probe, time.Minute)
	return nil
}
