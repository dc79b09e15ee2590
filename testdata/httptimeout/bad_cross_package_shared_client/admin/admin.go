// Package admin talks to the broker's management port.
package admin

import (
	"fmt"
	"net/http"
	"time"
)

var pooled = &http.Client{
	Transport: &http.Transport{MaxIdleConnsPerHost: 4, IdleConnTimeout: time.Minute},
}

func EnsureTopic(base, topic string) error {
	put, err := http.NewRequest(http.MethodPut, base+"/topics/"+topic, nil)
	if err != nil {
		return err
	}
	reply, err := pooled.Do(put) // want "for ever"
	if err != nil {
		return err
	}
	defer reply.Body.Close()
	if reply.StatusCode != http.StatusNoContent {
		return fmt.Errorf("broker said %s", reply.Status)
	}
	return nil
}
