package activity

import (
	"sluice/api/console/page"
	"sluice/api/console/text"
	"sluice/api/console/ui"
	"sluice/internal/automation/run"
	"sluice/internal/core/op"
)

func showRuns(r *page.Request) error {
	statuses := op.Map(runStatuses, func(s run.Status) ui.Option {
		return ui.Option{Value: string(s), Label: text.Of(r.Ctx, "run_status", s)}
	})
	f, err := loadFilters(r, "/runs", text.T(r.Ctx, "activity.search_runs"), statuses)
	if err != nil {
		return err
	}
	runs, err := page.Invoke(r, run.List, run.RunFilter{
		Status:   run.Status(f.Get("status")),
		AgentID:  f.agentID,
		Text:     f.Get("q"),
		Interval: f.interval,
		Cursor:   r.Cursor(),
	})
	if err := f.check(r, err); err != nil {
		return err
	}
	return showTab(r, "/runs", runsPage(f, runs.Items, r.LogLinks(runs.NextCursor)))
}
