// Requests, on clients with and without a timeout.
package shapes

import (
	"context"
	"net"
	"net/http"
	"time"
)

const address = "http://127.0.0.1:9/"

type API struct {
	plain    http.Client
	timed    *http.Client
	Supplied *http.Client
}

func NewAPI() *API { return &API{timed: &http.Client{Timeout: time.Second}} }

func (a *API) Requests(ctx context.Context, given *http.Client, made *http.Request, transport http.RoundTripper) {
	http.Head(address)                      // want "for ever"
	a.plain.PostForm(address, nil)          // want "for ever"
	(&http.Client{Timeout: 0}).Get(address) // want "for ever"
	dialing := &http.Transport{DialContext: (&net.Dialer{Timeout: time.Second}).DialContext, TLSHandshakeTimeout: time.Second}
	(&http.Client{Transport: dialing}).Get(address) // want "for ever"
	cloned := http.DefaultTransport.(*http.Transport).Clone()
	(&http.Client{Transport: cloned}).Get(address) // want "for ever"
	bare, _ := http.NewRequestWithContext(context.Background(), http.MethodGet, address, nil)
	http.DefaultClient.Do(bare) // want "for ever"

	a.timed.Get(address)
	a.Supplied.Get(address)
	given.Get(address)
	http.DefaultClient.Do(made)
	http.DefaultClient.Do(bare.WithContext(ctx))
	(&http.Client{Transport: transport}).Get(address)
	(&http.Client{Transport: &http.Transport{ResponseHeaderTimeout: time.Second}}).Get(address)
}

func TimedOnOnePath(limit time.Duration) {
	web := &http.Client{}
	if limit > 0 {
		web.Timeout = limit
	}
	web.Get(address)
}

func Adjusted(options ...func(*http.Client)) {
	web := &http.Client{}
	for _, option := range options {
		option(web)
	}
	web.Get(address)
}

func get(ctx context.Context) {
	request, _ := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	http.DefaultClient.Do(request) // want "for ever"
}

func OnTODO() { get(context.TODO()) }
