package page

import (
	"sluice/api/console/text"
	"sluice/internal/core/fault"
)

// NotFound answers an address that no route claims.
func NotFound(*Request) error {
	return fault.New(fault.NotFound, "error.no_such_page")
}

func showError(r *Request, refusal *fault.Error) error {
	r.Posted.Refusal = refusal
	r.Redrawn = true
	title := text.Of(r.Ctx, "error_title", refusal.Code)
	body := errorPage(title, refusal)
	if r.IsSignedIn() {
		// The navigation runs operations of its own, which may fail for the same reason as the page did.
		if err := r.Show(title, body); err == nil {
			return nil
		}
	}
	return r.ShowStandalone(title, body)
}
