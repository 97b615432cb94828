package signin

import (
	"sluice/api/console/page"
	"sluice/api/console/text"
	"sluice/internal/org/identity"
)

func showReset(v *page.Request) error {
	reset, err := page.Invoke(v, identity.CheckPasswordReset, identity.TokenInput{Token: linkToken(v)})
	if err != nil {
		return err
	}
	return v.ShowStandalone(text.T(v.Ctx, "reset.title"), resetPage(v.Form("/reset-password", nil), reset.Email))
}

func resetPassword(v *page.Request) error {
	in := identity.ResetPasswordInput{Token: linkToken(v), Password: v.Posted.Get("password")}
	if _, err := page.Invoke(v, identity.ResetPassword, in); err != nil {
		return v.Refused(err, showReset)
	}
	return v.Done("/", "done.password_changed")
}
