package page

import (
	"sluice/api/console/text"
	"sluice/internal/core/fault"
	"sluice/internal/core/op"
)

func NotFound(r *Request) error {
	return fault.New(fault.NotFound, "error.no_such_page")
}

func showError(r *Request, refusal *fault.Error) error {
	r.Posted.Refusal, r.Redrawn = refusal, true
	title := text.Of(r.Ctx, "error_title", refusal.Code)
	// The navigation takes operations of its own, which may fail for the same reason as the page did.
	if r.Actor.Kind == op.Person && r.Show(title, errorPage(title, refusal)) == nil {
		return nil
	}
	return r.ShowStandalone(title, errorPage(title, refusal))
}
