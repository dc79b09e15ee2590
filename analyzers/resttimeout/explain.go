package resttimeout

import (
	"slices"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/restconfig"
)

// explain says why each client and manager of the unit may do without a finding.
func (c checker) explain(configs *restconfig.Analysis) {
	untimed := configs.Untimed()
	for _, build := range c.g.Calls(model.NewClient, model.NewManager) {
		why := "its config may have a Timeout, or comes from code that is not in view, or something else bounds its requests"
		if i := slices.IndexFunc(untimed, func(u restconfig.Untimed) bool { return u.Build.Call == build.Call }); i >= 0 {
			why = "its config, made at " + untimed[i].Root.Where() + ", has no Timeout, but " + excuse(untimed[i])
		}
		c.Silent(c.g.SyntaxHere(build.Call), why)
	}
}

func excuse(client restconfig.Untimed) string {
	switch {
	case client.IsManager(), client.ServesManager():
		return "a Timeout would cut a manager's watches"
	case client.Streams():
		return "a Timeout would cut the client's streams"
	case client.IsTimedLate():
		return "the finding stands where one is set too late"
	case client.HasDeadlines():
		return "each request has a deadline"
	}
	return "no request is seen on a context that nothing can end"
}
