package signin

import (
	"sluice/api/console/page"
	"sluice/api/console/text"
	"sluice/internal/core/op"
	"sluice/internal/org/identity"
)

func showSignIn(v *page.Request) error {
	if v.Actor.Kind == op.Person && !v.IsPost() {
		return v.Redirect(page.LocalPath(v.Echo.QueryParam("next")))
	}
	return v.ShowStandalone(text.T(v.Ctx, "sign_in.title"), signInPage(v.Form("/sign-in", nil), signInMethodsFor(v, "next", page.LocalPath(v.Echo.QueryParam("next")))))
}

func signIn(v *page.Request) error {
	in := identity.LoginInput{Email: v.Posted.Get("email"), Password: v.Posted.Get("password")}
	if _, err := page.Invoke(v, identity.Login, in); err != nil {
		return v.Refused(err, showSignIn)
	}
	return v.Redirect(page.LocalPath(v.Echo.QueryParam("next")))
}

func signOut(v *page.Request) error {
	if _, err := page.Invoke(v, identity.Logout, op.Nothing{}); err != nil {
		return err
	}
	return v.Done("/sign-in", "done.signed_out")
}
