package silent

import (
	"testing"

	"k8s.io/client-go/rest"
)

func TestClient(t *testing.T) {
	cfg := &rest.Config{Host: "localhost"}
	if _, err := Unknown(cfg); err != nil {
		t.Fatal(err)
	}
	cfg.Timeout = 30
}
