package console

import (
	"sluice/api/console/text"
	"sluice/internal/org/identity"
)

func showReset(v *visit) error {
	reset, err := invoke(v, identity.CheckPasswordReset, identity.TokenInput{Token: v.linkToken()})
	if err != nil {
		return err
	}
	return v.gate(text.T(v.ctx, "reset.title"), resetPage(v.form("/reset-password", nil), reset.Email))
}

func resetPassword(v *visit) error {
	in := identity.ResetPasswordInput{Token: v.linkToken(), Password: v.posted.Get("password")}
	if _, err := invoke(v, identity.ResetPassword, in); err != nil {
		return v.refused(err, showReset)
	}
	return v.done("/", "done.password_changed")
}
