package activity

import (
	"context"
	"slices"
	"time"

	"github.com/google/uuid"

	"sluice/api/console/page"
	"sluice/api/console/text"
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
	if err != nil {
		return f, err
	}
	for _, a := range agents.Items {
		f.agents = append(f.agents, ui.Option{Value: a.ID.String(), Label: a.Name})
	}
	if id, err := uuid.Parse(f.Get("agent_id")); err == nil {
		f.agentID = &id
		// The log outlives its agents, so the chosen agent may not be on offer.
		if !slices.ContainsFunc(agents.Items, func(a agent.Agent) bool { return a.ID == id }) {
			f.agents = append(f.agents, ui.Option{Value: f.Get("agent_id"), Label: id.String()})
		}
	}
	return f, nil
}

// active reports whether any filter is set.
func (f logFilters) active() bool {
	return f.Get("q") != "" || f.Get("status") != "" || f.Get("agent_id") != "" || f.Get("period") != ""
}

// check keeps a refusal of the filters for the form to show, and returns any other error.
func (f logFilters) check(r *page.Request, err error) error {
	if fault.Is(err, fault.InvalidInput) {
		f.Refusal = r.Pipeline.Explain(r.Ctx, "console "+f.path, err)
		return nil
	}
	return err
}

// Periods are those that Home's charts and the filters of the logs offer.
var Periods = []call.Lookback{call.PastDay, call.PastWeek, call.PastMonth}

// ChosenPeriod is the period in the query, or empty.
func ChosenPeriod(r *page.Request) call.Lookback {
	if period := call.Lookback(r.Echo.QueryParam("period")); slices.Contains(Periods, period) {
		return period
	}
	return ""
}

func periodOptions(ctx context.Context) []ui.Option {
	options := []ui.Option{{Label: text.T(ctx, "activity.any_time")}}
	for _, period := range Periods {
		options = append(options, ui.Option{Value: string(period), Label: text.Of(ctx, "period", period)})
	}
	return options
}
