// A library starts an embedded cluster.Cluster on Background dressed in a logger and a value.
package spoke

import (
	"context"

	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/cluster"
	logf "sigs.k8s.io/controller-runtime/pkg/log"
)

type nameKey struct{}

type spoke struct {
	cluster.Cluster
	ctx context.Context
}

// Attach connects to a member cluster and returns its cached reader.
func Attach(name string, cfg *rest.Config) (client.Reader, error) {
	c, err := cluster.New(cfg)
	if err != nil {
		return nil, err
	}
	base := logf.IntoContext(context.Background(), logf.Log.WithName(name))
	s := &spoke{Cluster: c, ctx: context.WithValue(base, nameKey{}, name)}
	go func() {
		if err := s.Start(s.ctx); err != nil { // want "nothing cancels"
			logf.Log.Error(err, "member cluster ended")
		}
	}()
	return s.GetClient(), nil
}
