// Package lent hands clients and configs to code that is known to make plain requests, or not.
package lent

import (
	"context"

	"k8s.io/client-go/informers"
	"k8s.io/client-go/kubernetes"
	typedcorev1 "k8s.io/client-go/kubernetes/typed/core/v1"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/leaderelection"
	"k8s.io/client-go/tools/leaderelection/resourcelock"
	"k8s.io/client-go/tools/record"

	"example.com/fixtures/resttimeout/lent/probe"
)

func Events(host string, events record.EventBroadcaster) {
	kube := kubernetes.NewForConfigOrDie(&rest.Config{Host: host}) // want "set Timeout before"
	events.StartRecordingToSink(&typedcorev1.EventSinkImpl{Interface: typedcorev1.New(kube.CoreV1().RESTClient()).Events("")})
}

func Elect(ctx context.Context, host string) {
	kube := kubernetes.NewForConfigOrDie(&rest.Config{Host: host}) // want "set Timeout before"
	leaderelection.RunOrDie(ctx, leaderelection.LeaderElectionConfig{Lock: &resourcelock.LeaseLock{Client: kube.CoordinationV1()}})
}

func Candidate(host string) {
	kube := kubernetes.NewForConfigOrDie(&rest.Config{Host: host}) // want "a second client" nofix:"may serve a watch"
	_, _, _ = leaderelection.NewCandidate(kube, "default", "a", "lease", "1.0.0", "1.0.0", "")
}

func Shared() informers.SharedInformerFactory {
	cfg, _ := rest.InClusterConfig()
	probe.Count(cfg) // want "build the client on a rest.CopyConfig"
	return informers.NewSharedInformerFactory(kubernetes.NewForConfigOrDie(cfg), 0)
}

func SharedInside() {
	cfg, _ := rest.InClusterConfig()
	probe.CountAndWatch(cfg) // want "a second client" nofix:"may serve a watch"
}

func ClosedOnItsLastLine(host string, events record.EventBroadcaster) {
	kube := kubernetes.NewForConfigOrDie(&rest.Config{ // want "set Timeout before"
		Host: host,
		TLSClientConfig: rest.TLSClientConfig{
			CAFile: "ca.crt",
		}})
	events.StartRecordingToSink(&typedcorev1.EventSinkImpl{Interface: kube.CoreV1().Events("")})
}
