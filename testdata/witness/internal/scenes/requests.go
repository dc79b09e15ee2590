package main

import (
	"context"
	"fmt"
	"net"
	"os"
	"time"

	"k8s.io/client-go/tools/clientcmd"
	"k8s.io/client-go/tools/clientcmd/api"

	"example.com/fixtures/witness/resttimeout/remote"
	"example.com/fixtures/witness/watchtimeout/cut"
)

// patience is how long a scene waits before it calls something stuck.
var patience = must(time.ParseDuration(os.Getenv("WITNESS_PATIENCE")))

// silence makes a request of a server on loopback that accepts connections and never answers.
func silence(request func(ctx context.Context, host string) error) func(context.Context) {
	return func(ctx context.Context) {
		server := must(net.Listen("tcp", "127.0.0.1:0"))
		defer server.Close()
		ended := make(chan error)
		go func() { ended <- request(ctx, "http://"+server.Addr().String()) }()
		report("request", ended, patience)
	}
}

func report(what string, ended <-chan error, within time.Duration) {
	select {
	case err := <-ended:
		fmt.Println(what, "ended:", err)
	case <-time.After(within):
		fmt.Println(what, "still blocked")
	}
}

func viaKubeconfig(request func(context.Context, []byte) error) func(context.Context, string) error {
	return func(ctx context.Context, host string) error {
		return request(ctx, must(clientcmd.Write(api.Config{
			Clusters:       map[string]*api.Cluster{"silent": {Server: host}},
			Contexts:       map[string]*api.Context{"silent": {Cluster: "silent"}},
			CurrentContext: "silent",
		})))
	}
}

func sharedConfig(ctx context.Context) {
	silence(func(ctx context.Context, host string) error {
		watchEnded := make(chan error, 1)
		err := remote.Shared(ctx, host, watchEnded)
		report("watch", watchEnded, 2*time.Second)
		return err
	})(ctx)
}

func bareNumber(ctx context.Context) {
	fmt.Println("request ended:", remote.Number(ctx, must(os.ReadFile(os.Getenv("KUBECONFIG")))))
}

func cutWatch(ctx context.Context) {
	ended := make(chan error)
	go func() { ended <- cut.Follow(ctx) }()
	report("watch", ended, patience)
}
