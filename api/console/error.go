package console

import (
	"sluice/api/console/text"
	"sluice/internal/core/fault"
	"sluice/internal/core/op"
)

func notFound(v *visit) error {
	return fault.New(fault.NotFound, "%s", text.T(v.ctx, "error.no_such_page"))
}

func showError(v *visit, refusal *fault.Error) error {
	v.posted.Refusal, v.redrawn = refusal, true
	title := text.Of(v.ctx, "error_title", refusal.Code)
	// The navigation takes operations of its own, which may fail for the same reason as the page did.
	if v.actor.Kind == op.Person && v.page(title, errorPage(title, refusal)) == nil {
		return nil
	}
	return v.gate(title, errorPage(title, refusal))
}
