package signin

import (
	"sluice/api/console/page"
	"sluice/api/console/paths"
	"sluice/api/console/text"
	"sluice/internal/org/identity"
)

// linkToken is the token of a setup, invitation or reset link.
func linkToken(r *page.Request) string { return r.Echo.QueryParam("token") }

func showSetup(r *page.Request) error {
	if _, err := page.Invoke(r, identity.CheckSetupLink, identity.TokenInput{Token: linkToken(r)}); err != nil {
		return err
	}
	return r.ShowStandalone(text.T(r.Ctx, "setup.title"), setupPage(r.Form("/setup", nil)))
}

func setUp(r *page.Request) error {
	_, err := page.Invoke(r, identity.Setup, identity.SetupInput{
		Token:            linkToken(r),
		OrganizationName: r.Posted.Get("organization_name"),
		Email:            r.Posted.Get("email"),
		Password:         r.Posted.Get("password"),
	})
	if err != nil {
		return r.Refused(err, showSetup)
	}
	return r.Done(paths.Guide, "done.set_up")
}
