package activity

import (
	"github.com/a-h/templ"

	"sluice/api/console/page"
	"sluice/api/console/paths"
	"sluice/api/console/text"
	"sluice/api/console/ui"
	"sluice/internal/automation/budget"
	"sluice/internal/automation/run"
	"sluice/internal/core/op"
	"sluice/internal/gateway/call"
)

const (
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

func showTab(v *page.Request, path string, body templ.Component) error {
	tab := func(url, label string) ui.Link { return ui.Link{Label: label, URL: url, Current: url == path} }
	tabs, lead := []ui.Link{tab(paths.Activity, text.T(v.Ctx, "calls.title")), tab("/runs", text.T(v.Ctx, "runs.title"))}, text.T(v.Ctx, "activity.lead_own")
	if budget.Get.Allows(v.Actor) {
		tabs, lead = append(tabs, tab(paths.Spend, text.T(v.Ctx, "spend.title"))), text.T(v.Ctx, "activity.lead")
	}
	return v.Show(text.T(v.Ctx, "activity.title"), templ.Join(ui.Header(text.T(v.Ctx, "activity.title"), lead), ui.Tabs(tabs), body))
}

func showActivity(v *page.Request) error {
	f, err := loadFilters(v, paths.Activity, text.T(v.Ctx, "activity.search_calls"), op.Map(callStatuses, func(s call.Status) ui.Option {
		return ui.Option{Value: string(s), Label: text.Of(v.Ctx, "call_status", s)}
	}))
	if err != nil {
		return err
	}
	filter := call.Filter{Status: call.Status(f.Get("status")), Text: f.Get("q"), Interval: f.interval, Scan: callsSearched, Cursor: v.Cursor()}
	if f.agentID != nil {
		filter.AgentID = *f.agentID
	}
	calls, err := page.Invoke(v, call.List, filter)
	if err := f.check(v, err); err != nil {
		return err
	}
	return showTab(v, paths.Activity, activityPage(f, calls, v.LogLinks(calls.NextCursor)))
}
