package model

import (
	"go/types"
	"slices"
)

const (
	klog    = "k8s.io/klog"
	glog    = "github.com/golang/glog"
	logrus  = "github.com/sirupsen/logrus"
	zap     = "go.uber.org/zap"
	zerolog = "github.com/rs/zerolog"
)

var logRows = slices.Concat(
	forEach(Logs, []Symbol{
		"log/...", "github.com/go-logr/...", klog + "/...", glog + "/...", zap + "/...", logrus + "/...",
		zerolog + "/...", "github.com/go-kit/log/...", "github.com/go-kit/kit/log/...",
		"github.com/hashicorp/go-hclog/...", Runtime + "/pkg/log/...",
	}, "*"),
	forEach(Records, []Symbol{
		"k8s.io/apimachinery/pkg/util/runtime/...", ClientGo + "/tools/record/...", ClientGo + "/tools/events/...", Runtime + "/pkg/recorder/...",
		"github.com/prometheus/...", "k8s.io/component-base/metrics/...", "go.opentelemetry.io/...", "go.opencensus.io/...",
	}, "*"),
	[]Row{row(Records, "fmt", "Print*", "Fprint*")},
)

// IsLogSignature reports whether a function out of view has the type of a logger's or an event
// recorder's method, as in a project's own interface for them:
//
//	func(format string, args ...any)
//	func(object runtime.Object, kind, reason, message string)
func IsLogSignature(signature *types.Signature) bool {
	params := slices.Collect(signature.Params().Variables())
	if signature.Results().Len() > 0 || len(params) == 0 {
		return false
	}
	if rest, ok := params[len(params)-1].Type().(*types.Slice); ok && signature.Variadic() {
		anything, ok := rest.Elem().Underlying().(*types.Interface)
		return ok && anything.Empty()
	}
	return len(params) == 4 && IsObject(params[0].Type()) &&
		!slices.ContainsFunc(params[1:], func(param *types.Var) bool { return param.Type() != types.Typ[types.String] })
}
