// Package goroutines tells what of Kubernetes' libraries still runs.
package goroutines

import (
	"fmt"
	"runtime"
	"strings"
	"time"
)

// Count counts the goroutines with a frame in one of Kubernetes' libraries.
func Count() (n int) {
	stacks := make([]byte, 1<<22)
	for stack := range strings.SplitSeq(string(stacks[:runtime.Stack(stacks, true)]), "\n\n") {
		if strings.Contains(stack, "k8s.io/") {
			n++
		}
	}
	return n
}

// Report gives them time to end, and prints how many did not.
func Report() {
	for start := time.Now(); Count() > 0 && time.Since(start) < 5*time.Second; {
		time.Sleep(50 * time.Millisecond)
	}
	fmt.Println("goroutines left:", Count())
}
