// The default client is given a timeout.
package timed

import (
	"net/http"
	"time"
)

func init() { http.DefaultClient.Timeout = time.Minute }

func Probe(address string) { http.Get(address) }
