package console

import (
	"github.com/a-h/templ"

	"sluice/api/console/text"
	"sluice/api/console/ui"
	"sluice/internal/run"
	"sluice/internal/spend"
)

const spendURL = "/runs/spend"

func (v *visit) runsTab(path string, body templ.Component) error {
	page := []templ.Component{ui.Header(text.T(v.ctx, "runs.title"), text.T(v.ctx, "runs.lead")), body}
	if spend.Get.Allows(v.actor) {
		page = []templ.Component{page[0], ui.Tabs([]ui.Link{
			{Label: text.T(v.ctx, "runs.title"), URL: "/runs", Current: path == "/runs"},
			{Label: text.T(v.ctx, "spend.title"), URL: spendURL, Current: path == spendURL},
		}), body}
	}
	return v.page(text.T(v.ctx, "runs.title"), templ.Join(page...))
}

func showRuns(v *visit) error {
	runs, err := invoke(v, run.List, run.RunFilter{Cursor: v.cursor()})
	if err != nil {
		return err
	}
	return v.runsTab("/runs", runsTable(runs.Items, v.logLinks(runs.NextCursor)))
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
