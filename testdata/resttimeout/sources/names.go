package sources

import (
	. "k8s.io/client-go/rest"
	runtime "sigs.k8s.io/controller-runtime/pkg/client"
)

type endpoint = Config

func Respelt(host string, time int) (runtime.Client, *endpoint, error) {
	target := &endpoint{Host: host, Burst: time}
	remote, err := runtime.New(target, runtime.Options{}) // want `has no Timeout in its config`
	return remote, target, err
}
