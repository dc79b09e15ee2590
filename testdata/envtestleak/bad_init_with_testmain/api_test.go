// A folder has one TestMain, and here it stands under a build tag.
package api

import (
	"sigs.k8s.io/controller-runtime/pkg/envtest"
)

var env = &envtest.Environment{}

func init() {
	if _, err := env.Start(); err != nil { // want "never stopped" nofix:"initialized"
		panic(err)
	}
}
