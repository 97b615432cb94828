package activity

import (
	"slices"
	"time"

	"github.com/google/uuid"

	"sluice/api/console/page"
	"sluice/api/console/ui"
	"sluice/internal/core/fault"
	"sluice/internal/core/op"
	"sluice/internal/gateway/agent"
	"sluice/internal/gateway/call"
)

// logFilters is the form above the log of calls or of runs.
type logFilters struct {
	*ui.Form
	path, placeholder string
	statuses, agents  []ui.Option
	interval          op.Interval
	agentID           *uuid.UUID
}

func loadFilters(r *page.Request, path, placeholder string, statuses []ui.Option) (logFilters, error) {
	f := logFilters{Form: r.Query(), path: path, placeholder: placeholder, statuses: statuses}
	if days, chosen := lookbackDays[ChosenPeriod(r)]; chosen {
		f.interval.Since = time.Now().UTC().AddDate(0, 0, -days).Format(time.RFC3339)
	}
	agents, err := page.Invoke(r, agent.List, op.Page{Limit: agentsOffered})
	f.agents = op.Map(agents.Items, func(a agent.Agent) ui.Option { return ui.Option{Value: a.ID.String(), Label: a.Name} })
	if id, malformed := uuid.Parse(f.Get("agent_id")); malformed == nil {
		// The log outlives its agents.
		if f.agentID = &id; !slices.ContainsFunc(agents.Items, func(a agent.Agent) bool { return a.ID == id }) {
			f.agents = append(f.agents, ui.Option{Value: f.Get("agent_id"), Label: id.String()})
		}
	}
	return f, err
}

func (f logFilters) active() bool {
	return slices.ContainsFunc([]string{"q", "status", "agent_id", "period"}, func(name string) bool { return f.Get(name) != "" })
}

// check keeps a refusal of the filters for the form to show, and passes on any other error.
func (f logFilters) check(r *page.Request, err error) error {
	if fault.Is(err, fault.InvalidInput) {
		f.Refusal = r.Pipeline.Explain(r.Ctx, "console "+f.path, err)
		return nil
	}
	return err
}

var Periods = []call.Lookback{call.PastDay, call.PastWeek, call.PastMonth}

// ChosenPeriod is the period in the address, if there is one.
func ChosenPeriod(r *page.Request) call.Lookback {
	if period := call.Lookback(r.Echo.QueryParam("period")); slices.Contains(Periods, period) {
		return period
	}
	return ""
}
