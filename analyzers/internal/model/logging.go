package model

import "slices"

const (
	klog   = "k8s.io/klog"
	glog   = "github.com/golang/glog"
	logrus = "github.com/sirupsen/logrus"
	zap    = "go.uber.org/zap"
)

var logRows = slices.Concat(
	forEach(Logs, []Symbol{
		"log/...", "github.com/go-logr/...", klog + "/...", glog + "/...", zap + "/...", logrus + "/...",
		"github.com/rs/zerolog/...", "github.com/go-kit/log/...", "github.com/go-kit/kit/log/...",
		"github.com/hashicorp/go-hclog/...", Runtime + "/pkg/log/...",
	}, "*"),
	forEach(Records, []Symbol{
		"k8s.io/apimachinery/pkg/util/runtime/...", ClientGo + "/tools/record/...", ClientGo + "/tools/events/...", Runtime + "/pkg/recorder/...",
		"github.com/prometheus/...", "k8s.io/component-base/metrics/...", "go.opentelemetry.io/...", "go.opencensus.io/...",
	}, "*"),
	[]Row{row(Records, "fmt", "Print*", "Fprint*")},
)
