package chat

import (
	"sluice/api/console/page"
	"sluice/internal/automation/run"
	"sluice/internal/core/fault"
	"sluice/internal/core/op"
)

func cancelRun(r *page.Request) error {
	// A run that has ended meanwhile needs no cancelling, and its page says how it ended.
	if _, err := page.Invoke(r, run.Cancel, op.ByID{ID: r.ID()}); err != nil && !fault.Is(err, fault.Conflict) {
		return r.Refused(err, showRun)
	}
	return r.Back(run.Path(r.ID()))
}

func skipAccount(r *page.Request) error {
	_, err := page.Invoke(r, run.SkipAccount, run.AccountChoice{ID: r.ID(), Service: r.Posted.Get("service")})
	if err != nil && !fault.Is(err, fault.Conflict) {
		return r.Refused(err, showRun)
	}
	return r.Back(run.Path(r.ID()))
}

func showRun(r *page.Request) error {
	t, err := page.Invoke(r, run.GetTranscript, run.TranscriptPart{ID: r.ID()})
	if err != nil {
		return err
	}
	th, err := loadThread(r, t, false)
	if err != nil {
		return err
	}
	return r.Show(t.AgentName, runPage(th))
}
