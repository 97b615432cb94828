package signin

import (
	"sluice/api/console/page"
	"sluice/api/console/paths"
	"sluice/api/console/text"
	"sluice/internal/org/identity"
)

// linkToken is the token of a setup, invitation or reset link.
func linkToken(v *page.Request) string { return v.Echo.QueryParam("token") }

func showSetup(v *page.Request) error {
	if _, err := page.Invoke(v, identity.CheckSetupLink, identity.TokenInput{Token: linkToken(v)}); err != nil {
		return err
	}
	return v.ShowStandalone(text.T(v.Ctx, "setup.title"), setupPage(v.Form("/setup", nil)))
}

func setUp(v *page.Request) error {
	_, err := page.Invoke(v, identity.Setup, identity.SetupInput{
		Token:            linkToken(v),
		OrganizationName: v.Posted.Get("organization_name"),
		Email:            v.Posted.Get("email"),
		Password:         v.Posted.Get("password"),
	})
	if err != nil {
		return v.Refused(err, showSetup)
	}
	return v.Done(paths.Guide, "done.set_up")
}
