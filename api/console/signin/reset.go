package signin

import (
	"sluice/api/console/page"
	"sluice/api/console/text"
	"sluice/internal/org/identity"
)

func showReset(r *page.Request) error {
	reset, err := page.Invoke(r, identity.CheckPasswordReset, identity.TokenInput{Token: linkToken(r)})
	if err != nil {
		return err
	}
	return r.ShowStandalone(text.T(r.Ctx, "reset.title"), resetPage(r.Form("/reset-password", nil), reset.Email))
}

func resetPassword(r *page.Request) error {
	in := identity.ResetPasswordInput{Token: linkToken(r), Password: r.Posted.Get("password")}
	if _, err := page.Invoke(r, identity.ResetPassword, in); err != nil {
		return r.Refused(err, showReset)
	}
	return r.Done("/", "done.password_changed")
}
