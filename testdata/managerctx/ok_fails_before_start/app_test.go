package app

import (
	"context"
	"testing"
)

func TestNeedsAConfig(t *testing.T) {
	if Run(context.Background(), nil) == nil {
		t.Error("ran without a config")
	}
}
