package kube

import "strings"

// An Ending is how a call that never returns ends its caller.
type Ending int

// The endings.
const (
	Returns Ending = iota
	Exits          // ends the process and runs no deferred call
	Aborts         // ends the goroutine or the test, and runs deferred calls
)

// EndingOf tells whether a library call returns.
func EndingOf(s Symbol) Ending {
	name := s.Name()
	switch s.Owner() {
	case "os", "syscall":
		if name == "Exit" {
			return Exits
		}
	case "log", "log.Logger", "k8s.io/klog", "github.com/golang/glog",
		"github.com/sirupsen/logrus", "github.com/sirupsen/logrus.Logger", "github.com/sirupsen/logrus.Entry",
		"go.uber.org/zap.Logger", "go.uber.org/zap.SugaredLogger":
		return loggerEnding(name)
	case "runtime":
		if name == "Goexit" {
			return Aborts
		}
	case "testing.common", "testing.TB":
		if strings.HasPrefix(name, "Fatal") || name == "FailNow" || strings.HasPrefix(name, "Skip") && name != "Skipped" {
			return Aborts
		}
	case Ginkgo:
		if name == "Fail" || name == "Skip" || name == "AbortSuite" {
			return Aborts
		}
	}
	return Returns
}

func loggerEnding(name string) Ending {
	switch {
	case strings.HasPrefix(name, "Fatal"), strings.HasPrefix(name, "Exit"), name == "FlushAndExit":
		return Exits
	case strings.HasPrefix(name, "Panic"):
		return Aborts
	}
	return Returns
}
