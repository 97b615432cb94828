package chat

import (
	"sluice/api/console/page"
	"sluice/internal/automation/run"
	"sluice/internal/core/fault"
	"sluice/internal/core/op"
)

func cancelRun(v *page.Request) error {
	// A run that has ended meanwhile needs no cancelling, and its page says how it ended.
	if _, err := page.Invoke(v, run.Cancel, op.ByID{ID: v.ID()}); err != nil && !fault.Is(err, fault.Conflict) {
		return v.Refused(err, showRun)
	}
	return v.Back(run.Path(v.ID()))
}

func skipAccount(v *page.Request) error {
	if _, err := page.Invoke(v, run.SkipAccount, run.AccountChoice{ID: v.ID(), Service: v.Posted.Get("service")}); err != nil && !fault.Is(err, fault.Conflict) {
		return v.Refused(err, showRun)
	}
	return v.Back(run.Path(v.ID()))
}

func showRun(v *page.Request) error {
	t, err := page.Invoke(v, run.GetTranscript, run.TranscriptPart{ID: v.ID()})
	if err != nil {
		return err
	}
	th, err := loadThread(v, t, false)
	if err != nil {
		return err
	}
	return v.Show(t.AgentName, runPage(th))
}
