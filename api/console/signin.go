package console

import (
	"sluice/api/console/text"
	"sluice/internal/core/op"
	"sluice/internal/org/identity"
)

func showSignIn(v *visit) error {
	if v.actor.Kind == op.Person && !v.isPost() {
		return v.redirect(localPath(v.http.QueryParam("next")))
	}
	return v.gate(text.T(v.ctx, "sign_in.title"), signInPage(v.form("/sign-in", nil), v.ways("next", localPath(v.http.QueryParam("next")))))
}

func signIn(v *visit) error {
	in := identity.LoginInput{Email: v.posted.Get("email"), Password: v.posted.Get("password")}
	if _, err := invoke(v, identity.Login, in); err != nil {
		return v.refused(err, showSignIn)
	}
	return v.redirect(localPath(v.http.QueryParam("next")))
}

func signOut(v *visit) error {
	if _, err := invoke(v, identity.Logout, op.Nothing{}); err != nil {
		return err
	}
	return v.done("/sign-in", "done.signed_out")
}
