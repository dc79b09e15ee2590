package model

import (
	"go/types"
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

const (
	pkgErrors  = "github.com/pkg/errors"
	multierr   = "go.uber.org/multierr"
	multierror = "github.com/hashicorp/go-multierror"
)

var errorRows = []Row{
	row(TestsNotFound, APIErrors, "IsNotFound"),
	row(TestsOtherKind, APIErrors, "Is*"),
	row(TestsOtherKind, "k8s.io/apimachinery/pkg/api/meta", "IsNoMatchError"),
	row(DropsNotFound, Client, "IgnoreNotFound"),
	row(Wraps, Client, "IgnoreAlreadyExists"),
	row(Wraps, "errors", "Join", "Unwrap"),
	row(Wraps, pkgErrors, "Wrap*", "With*", "Cause", "Unwrap"),
	row(Wraps, multierr, "Append", "Combine", "Errors"),
	row(Wraps, multierror, "Append", "Flatten", "Prefix"),
	row(Wraps, multierror+".Error", "ErrorOrNil", "WrappedErrors"),
	row(Wraps, backoff+"/...", "Permanent"),
	row(Wraps, retryGo+"/...", "Unrecoverable"),
	row(Aggregates, Aggregate, "NewAggregate"),
	row(Formats, "errors", "New"),
	row(Formats, "fmt", "Errorf"),
	row(Formats, pkgErrors, "New", "Errorf"),
	row(Formats, APIErrors, "New*"),
	row(Formats, Reconcile, "TerminalError"),
	row(StopsRetries, Reconcile, "TerminalError"),
	row(AppendsInto, multierr, "AppendInto"),
	row(PanicsOnError, "k8s.io/apimachinery/pkg/util/runtime", "Must"),
	row(CallAsync, multierror+".Group", "Go"),
	row(AwaitGroup, multierror+".Group", "Wait"),
}

// IsStandard reports whether the standard library declares the symbol.
func (s Symbol) IsStandard() bool {
	first, _, nested := strings.Cut(string(s), "/")
	return s != "" && (!nested || !strings.Contains(first, "."))
}
