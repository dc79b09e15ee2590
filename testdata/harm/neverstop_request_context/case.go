// The informer starts on the first lookup and serves all later ones: on that request's context it would stop with it.
package lookup

import (
	"context"
	"net/http"
	"sync"

	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/tools/cache"
)

type Index struct {
	Informer cache.SharedIndexInformer
	once     sync.Once
}

func (x *Index) ServeHTTP(w http.ResponseWriter, req *http.Request) {
	if found, err := x.Has(req.Context(), req.URL.Query().Get("key")); err != nil || !found {
		http.NotFound(w, req)
	}
}

func (x *Index) Has(ctx context.Context, key string) (bool, error) {
	x.once.Do(func() {
		go x.Informer.Run(wait.NeverStop) // want "lasts as long as its owner" nofix:"may end before"
	})
	if !cache.WaitForCacheSync(ctx.Done(), x.Informer.HasSynced) {
		return false, ctx.Err()
	}
	_, found, err := x.Informer.GetStore().GetByKey(key)
	return found, err
}
