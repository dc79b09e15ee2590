//go:build soak

package api_test

import (
	"testing"
)

func TestMain(m *testing.M) { m.Run() }
