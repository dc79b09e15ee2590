package silent

import (
	"testing"
	"time"

	"k8s.io/client-go/rest"
	ctrl "sigs.k8s.io/controller-runtime"
)

func TestManager(t *testing.T) {
	if _, err := ctrl.NewManager(&rest.Config{Timeout: time.Second}, ctrl.Options{}); err != nil {
		t.Fatal(err)
	}
}
