package modes

import (
	"testing"

	"example.com/fixtures/harm/internal/standin"
)

func TestKeepsEachRowsManagerRunning(t *testing.T) {
	external = standin.Config()
	TestManagerRunsInEachNamespace(t)
}
