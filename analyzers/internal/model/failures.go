package model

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

var errorRows = []Row{
	row(TestsNotFound, APIErrors, "IsNotFound"),
	row(TestsOtherKind, APIErrors, "Is*"),
	row(TestsOtherKind, "k8s.io/apimachinery/pkg/api/meta", "IsNoMatchError"),
	row(DropsNotFound, Client, "IgnoreNotFound"),
	row(Wraps, Client, "IgnoreAlreadyExists"),
	row(Wraps, "errors", "Join", "Unwrap"),
	row(Wraps, "github.com/pkg/errors", "Wrap*", "With*", "Cause", "Unwrap"),
	row(Wraps, "go.uber.org/multierr", "Append", "Combine"),
	row(Wraps, "github.com/hashicorp/go-multierror", "Append"),
	row(Wraps, "github.com/hashicorp/go-multierror.Error", "ErrorOrNil"),
	row(Aggregates, Aggregate, "NewAggregate"),
	row(Formats, "errors", "New"),
	row(Formats, "fmt", "Errorf"),
	row(Formats, "github.com/pkg/errors", "New", "Errorf"),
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
