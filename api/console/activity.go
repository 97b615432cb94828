package console

import (
	"slices"
	"time"

	"github.com/a-h/templ"
	"github.com/google/uuid"

	"sluice/api/console/text"
	"sluice/api/console/ui"
	"sluice/internal/automation/budget"
	"sluice/internal/automation/run"
	"sluice/internal/core/fault"
	"sluice/internal/core/op"
	"sluice/internal/gateway/agent"
	"sluice/internal/gateway/call"
)

const (
	activityURL = "/activity"
	// callsSearched bounds the work of a filter that matches little, since the log has an index for none of them.
	callsSearched = 100_000
	// agentsOffered is as many as a menu is good for. The search finds any agent by its name.
	agentsOffered = 200
)

var (
	callStatuses = []call.Status{call.AwaitingApproval, call.Running, call.Succeeded, call.Failed, call.OutcomeUnknown, call.Rejected, call.Expired, call.Cancelled}
	runStatuses  = []run.Status{run.AwaitingApproval, run.AwaitingAccount, run.Running, run.Completed, run.Failed, run.BudgetExceeded, run.Cancelled}
	lookbackDays = map[call.Lookback]int{call.PastDay: 1, call.PastWeek: 7, call.PastMonth: 30}
)

// logFilters is the form above the log of calls or of runs.
type logFilters struct {
	*ui.Form
	path, placeholder string
	statuses, agents  []ui.Option
	interval          op.Interval
	agentID           *uuid.UUID
}

func (v *visit) logFilters(path, placeholder string, statuses []ui.Option) (logFilters, error) {
	f := logFilters{Form: v.query(), path: path, placeholder: placeholder, statuses: statuses}
	if days, chosen := lookbackDays[v.lookback()]; chosen {
		f.interval.Since = time.Now().UTC().AddDate(0, 0, -days).Format(time.RFC3339)
	}
	agents, err := invoke(v, agent.List, op.Page{Limit: agentsOffered})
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
func (f logFilters) check(v *visit, err error) error {
	if fault.Is(err, fault.InvalidInput) {
		f.Refusal = v.Pipeline.Explain(v.ctx, "console "+f.path, err)
		return nil
	}
	return err
}

func (v *visit) activityTab(path string, body templ.Component) error {
	tab := func(url, label string) ui.Link { return ui.Link{Label: label, URL: url, Current: url == path} }
	tabs, lead := []ui.Link{tab(activityURL, text.T(v.ctx, "calls.title")), tab("/runs", text.T(v.ctx, "runs.title"))}, text.T(v.ctx, "activity.lead_own")
	if budget.Get.Allows(v.actor) {
		tabs, lead = append(tabs, tab(spendURL, text.T(v.ctx, "spend.title"))), text.T(v.ctx, "activity.lead")
	}
	return v.page(text.T(v.ctx, "activity.title"), templ.Join(ui.Header(text.T(v.ctx, "activity.title"), lead), ui.Tabs(tabs), body))
}

func showActivity(v *visit) error {
	f, err := v.logFilters(activityURL, text.T(v.ctx, "activity.search_calls"), op.Map(callStatuses, func(s call.Status) ui.Option {
		return ui.Option{Value: string(s), Label: text.Of(v.ctx, "call_status", s)}
	}))
	if err != nil {
		return err
	}
	filter := call.Filter{Status: call.Status(f.Get("status")), Text: f.Get("q"), Interval: f.interval, Scan: callsSearched, Cursor: v.cursor()}
	if f.agentID != nil {
		filter.AgentID = *f.agentID
	}
	calls, err := invoke(v, call.List, filter)
	if err := f.check(v, err); err != nil {
		return err
	}
	return v.activityTab(activityURL, activityPage(f, calls, v.logLinks(calls.NextCursor)))
}
