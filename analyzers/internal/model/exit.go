package model

import "slices"

var exitRows = slices.Concat([]Row{
	row(Exit, "os", "Exit"),
	row(Exit, "syscall", "Exit"),
	row(Exit, klog, "Exit*", "FlushAndExit", "OsExit"),
	row(Exit, glog, "Exit*"),
	row(Exit, logrus, "Exit"),
	row(Exit, logrus+".Logger", "Exit"),
	row(Abort, "runtime", "Goexit"),
	row(Abort, Ginkgo, "Fail", "Skip", "AbortSuite"),
},
	forEach(BeginsExit, []Symbol{zerolog + ".Logger", zerolog + "/log"}, "Fatal", "Panic"),
	forEach(Exit, []Symbol{klog, glog}, "Fatal*"),
	forEach(Exit, panickingLoggers, "Fatal*"),
	forEach(Abort, panickingLoggers, "Panic*"),
	forEach(Abort, []Symbol{"testing.common", "testing.TB"}, "Fatal*", "FailNow", "Skip", "Skipf", "SkipNow"),
)

var panickingLoggers = []Symbol{
	"log", "log.Logger", zap + ".Logger", zap + ".SugaredLogger",
	logrus, logrus + ".Logger", logrus + ".Entry", logrus + ".StdLogger", logrus + ".FieldLogger",
}
