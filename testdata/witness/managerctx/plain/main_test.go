package plain

import (
	"testing"

	"example.com/fixtures/witness/internal/goroutines"
)

func TestMain(m *testing.M) {
	m.Run()
	goroutines.Report()
}
