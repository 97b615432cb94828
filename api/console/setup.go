package console

import (
	"sluice/api/console/text"
	"sluice/internal/org/identity"
)

// linkToken is the token of a setup, invitation or reset link.
func (v *visit) linkToken() string { return v.http.QueryParam("token") }

func showSetup(v *visit) error {
	if _, err := invoke(v, identity.CheckSetupLink, identity.TokenInput{Token: v.linkToken()}); err != nil {
		return err
	}
	return v.gate(text.T(v.ctx, "setup.title"), setupPage(v.form("/setup", nil)))
}

func setUp(v *visit) error {
	_, err := invoke(v, identity.Setup, identity.SetupInput{
		Token:            v.linkToken(),
		OrganizationName: v.posted.Get("organization_name"),
		Email:            v.posted.Get("email"),
		Password:         v.posted.Get("password"),
	})
	if err != nil {
		return v.refused(err, showSetup)
	}
	return v.done(startURL, "done.set_up")
}
