package activity

import (
	"sluice/api/console/page"
	"sluice/api/console/text"
	"sluice/api/console/ui"
	"sluice/internal/automation/run"
	"sluice/internal/core/op"
)

func showRuns(v *page.Request) error {
	f, err := loadFilters(v, "/runs", text.T(v.Ctx, "activity.search_runs"), op.Map(runStatuses, func(s run.Status) ui.Option {
		return ui.Option{Value: string(s), Label: text.Of(v.Ctx, "run_status", s)}
	}))
	if err != nil {
		return err
	}
	runs, err := page.Invoke(v, run.List, run.RunFilter{Status: run.Status(f.Get("status")), AgentID: f.agentID, Text: f.Get("q"), Interval: f.interval, Cursor: v.Cursor()})
	if err := f.check(v, err); err != nil {
		return err
	}
	return showTab(v, "/runs", runsPage(f, runs.Items, v.LogLinks(runs.NextCursor)))
}
