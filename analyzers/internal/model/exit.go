package model

import "slices"

var exitRows = slices.Concat([]Row{
	row(Exit, "os", "Exit"),
	row(Exit, "syscall", "Exit"),
	row(Exit, klog, "Exit*", "FlushAndExit"),
	row(Exit, glog, "Exit*"),
	row(Exit, logrus, "Exit"),
	row(Exit, logrus+".Logger", "Exit"),
	row(Abort, "runtime", "Goexit"),
	row(Abort, Ginkgo, "Fail", "Skip", "AbortSuite"),
},
	forEach(Exit, []Symbol{klog, glog}, "Fatal*"),
	forEach(Exit, panickingLoggers, "Fatal*"),
	forEach(Abort, panickingLoggers, "Panic*"),
	forEach(Abort, []Symbol{"testing.common", "testing.TB"}, "Fatal*", "FailNow", "Skip", "Skipf", "SkipNow"),
)

var panickingLoggers = []Symbol{"log", "log.Logger", logrus, logrus + ".Logger", logrus + ".Entry", zap + ".Logger", zap + ".SugaredLogger"}
