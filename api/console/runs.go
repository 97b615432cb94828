package console

import (
	"sluice/api/console/text"
	"sluice/api/console/ui"
	"sluice/internal/automation/run"
	"sluice/internal/core/op"
)

const spendURL = "/runs/spend"

func showRuns(v *visit) error {
	f, err := v.logFilters("/runs", text.T(v.ctx, "activity.search_runs"), op.Map(runStatuses, func(s run.Status) ui.Option {
		return ui.Option{Value: string(s), Label: text.Of(v.ctx, "run_status", s)}
	}))
	if err != nil {
		return err
	}
	runs, err := invoke(v, run.List, run.RunFilter{Status: run.Status(f.Get("status")), AgentID: f.agentID, Text: f.Get("q"), Interval: f.interval, Cursor: v.cursor()})
	if err := f.check(v, err); err != nil {
		return err
	}
	return v.activityTab("/runs", runsPage(f, runs.Items, v.logLinks(runs.NextCursor)))
}

func showRun(v *visit) error {
	t, err := invoke(v, run.GetTranscript, run.TranscriptPart{ID: v.id()})
	if err != nil {
		return err
	}
	th, err := v.thread(t, false)
	if err != nil {
		return err
	}
	return v.page(t.AgentName, runPage(th))
}
