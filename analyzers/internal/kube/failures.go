package kube

import (
	"go/types"
	"slices"
	"strings"
)

// The packages that tell API errors apart, and that gather errors.
const (
	APIErrors = "k8s.io/apimachinery/pkg/api/errors"
	Aggregate = "k8s.io/apimachinery/pkg/util/errors"
)

var errorType = types.Universe.Lookup("error").Type()

// IsError reports whether values of t are errors.
func IsError(t types.Type) bool {
	switch t.Underlying().(type) {
	case *types.Interface, *types.Pointer:
		return types.Identical(t, errorType) || types.Implements(t, errorType.Underlying().(*types.Interface))
	}
	return false
}

// ErrorResult returns the index of a function's last result that is an error, or -1.
func ErrorResult(signature *types.Signature) int {
	for i := signature.Results().Len() - 1; i >= 0; i-- {
		if IsError(signature.Results().At(i).Type()) {
			return i
		}
	}
	return -1
}

// An ErrorRole is what a library function does with the errors that it is given.
type ErrorRole uint8

// The roles.
const (
	NoErrorRole    ErrorRole = iota
	TestsNotFound            // is true of NotFound alone
	TestsOtherKind           // is true of one other kind of API error
	DropsNotFound            // returns its argument, or nil for NotFound
	Wraps                    // returns nil for nil, and else an error in which errors.As finds the argument
	Aggregates               // like Wraps, but errors.As does not look inside
	Formats                  // always returns an error, which wraps the arguments of %w
)

var errorRoles = map[Symbol]ErrorRole{
	APIErrors + ".IsNotFound":                   TestsNotFound,
	Client + ".IgnoreNotFound":                  DropsNotFound,
	Client + ".IgnoreAlreadyExists":             Wraps,
	"errors.Join":                               Wraps,
	"errors.Unwrap":                             Wraps,
	"go.uber.org/multierr.Append":               Wraps,
	"go.uber.org/multierr.Combine":              Wraps,
	"github.com/hashicorp/go-multierror.Append": Wraps,
	Aggregate + ".NewAggregate":                 Aggregates,
	"errors.New":                                Formats,
	"fmt.Errorf":                                Formats,
	"github.com/pkg/errors.New":                 Formats,
	"github.com/pkg/errors.Errorf":              Formats,

	"github.com/hashicorp/go-multierror.Error.ErrorOrNil": Wraps,
}

// ErrorRoleOf tells what a library function does with an error.
func ErrorRoleOf(s Symbol) ErrorRole {
	switch role, ok := errorRoles[s]; {
	case ok:
		return role
	case s.Owner() == "github.com/pkg/errors" && s.Name() != "Is" && s.Name() != "As":
		return Wraps
	case s.Owner() == APIErrors && strings.HasPrefix(s.Name(), "Is"),
		s == "k8s.io/apimachinery/pkg/api/meta.IsNoMatchError":
		return TestsOtherKind
	}
	return NoErrorRole
}

// observers are the packages whose calls tell people of a failure and change nothing.
var observers = []string{
	"log", "github.com/go-logr", "k8s.io/klog", "github.com/golang/glog", "go.uber.org/zap",
	"github.com/sirupsen/logrus", "github.com/rs/zerolog", "github.com/go-kit/log", "github.com/go-kit/kit/log",
	"github.com/hashicorp/go-hclog", Runtime + "/pkg/log", "k8s.io/apimachinery/pkg/util/runtime",
	ClientGo + "/tools/record", ClientGo + "/tools/events", Runtime + "/pkg/recorder",
	"github.com/prometheus", "k8s.io/component-base/metrics", "go.opentelemetry.io", "go.opencensus.io",
}

// Observes reports whether a library call only logs, records an event, or counts.
func Observes(s Symbol) bool {
	if s.Owner() == "fmt" {
		return strings.HasPrefix(s.Name(), "Print") || strings.HasPrefix(s.Name(), "Fprint")
	}
	return slices.ContainsFunc(observers, s.Under)
}

// SaysLog reports whether a method of a project's own interface is named like a logger's or an
// event recorder's.
func SaysLog(name string) bool {
	words := Words(name)
	levels := []string{"error", "warn", "warning", "info", "debug", "trace", "print", "log", "event"}
	return len(words) > 0 && slices.ContainsFunc(levels, func(level string) bool {
		suffix, ok := strings.CutPrefix(words[0], level)
		return ok && slices.Contains([]string{"", "f", "ln", "w"}, suffix)
	})
}

// SaysCount reports whether a project's own function is named like the update of a metric.
func SaysCount(s Symbol) bool {
	return s.Name() == "Inc" || s.Name() == "Observe" || strings.HasSuffix(string(s.Owner()), "/metrics")
}

// IsChore reports whether a library call keeps no record of a failure, so that it retries nothing.
func IsChore(s Symbol) bool {
	switch s.Owner() {
	case "sync.Mutex", "sync.RWMutex", "sync.WaitGroup", "sync.Locker", "time.Timer", "time.Ticker":
		return s.Name() != "Reset"
	}
	return s == "time.Sleep" || s.Under(Workqueue) && (s.Name() == "Done" || s.Name() == "Forget")
}

// ReleasesHold reports whether a library call gives up a lock or a queue's item, which an early
// return must not skip.
func ReleasesHold(s Symbol) bool {
	return IsChore(s) && (strings.HasSuffix(s.Name(), "Unlock") || s.Name() == "Done")
}
