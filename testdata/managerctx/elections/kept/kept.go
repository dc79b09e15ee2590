// An election that would not release its lease anyway.
package kept

import (
	"context"

	"k8s.io/client-go/tools/leaderelection"
)

func Run() {
	leaderelection.RunOrDie(context.TODO(), leaderelection.LeaderElectionConfig{}) // want "shutdown never reaches it"
}
