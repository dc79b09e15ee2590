// An exported function returns the started environment; stopping it is up to callers that cannot be seen.
package plane

import (
	"fmt"

	"sigs.k8s.io/controller-runtime/pkg/envtest"

	"example.com/fixtures/internal/fixture"
)

// Open starts a control plane that serves the CRDs in dirs. The caller stops it.
func Open(dirs ...string) (*envtest.Environment, error) {
	env := &envtest.Environment{ControlPlane: fixture.Loopback(), CRDDirectoryPaths: dirs}
	if _, err := env.Start(); err != nil {
		return nil, fmt.Errorf("start the control plane: %w", err)
	}
	return env, nil
}
