package page

import (
	"sluice/api/console/text"
	"sluice/internal/core/fault"
	"sluice/internal/core/op"
)

func NotFound(v *Request) error {
	return fault.New(fault.NotFound, "%s", text.T(v.Ctx, "error.no_such_page"))
}

func showError(v *Request, refusal *fault.Error) error {
	v.Posted.Refusal, v.Redrawn = refusal, true
	title := text.Of(v.Ctx, "error_title", refusal.Code)
	// The navigation takes operations of its own, which may fail for the same reason as the page did.
	if v.Actor.Kind == op.Person && v.Show(title, errorPage(title, refusal)) == nil {
		return nil
	}
	return v.ShowStandalone(title, errorPage(title, refusal))
}
