package signin

import (
	"net/http"
	"net/url"

	"sluice/api/console/page"
	"sluice/api/console/text"
	"sluice/internal/org/sso"
)

const (
	ssoPath     = "/sign-in/sso"
	ssoLinkPath = ssoPath + "/link"
	ssoCookie   = "sluice_sso"
)

// signInMethods are how a page lets someone in.
type signInMethods struct {
	password bool
	// ssoURL is empty without single sign-on.
	ssoURL string
}

// signInMethodsFor begins single sign-on at the public URL, since that is where the provider returns to and the cookie must be.
func signInMethodsFor(v *page.Request, parameter, value string) signInMethods {
	w := signInMethods{password: v.PasswordSignIn}
	if v.SingleSignOn {
		w.ssoURL = v.PublicURL.String() + ssoPath + "?" + url.Values{parameter: {value}}.Encode()
	}
	return w
}

func startSSO(v *page.Request) error {
	started, err := page.Invoke(v, sso.Start, sso.StartInput{Next: page.LocalPath(v.Echo.QueryParam("next")), Invitation: v.Echo.QueryParam("invitation")})
	if err != nil {
		return err
	}
	keepAttempt(v, started.Secret, int(sso.AttemptLifetime.Seconds()))
	return v.Redirect(started.AuthorizationURL)
}

func finishSSO(v *page.Request) error {
	query := v.Echo.QueryParams()
	outcome, err := page.Invoke(v, sso.Finish, sso.Callback{Attempt: ssoAttempt(v), State: query.Get("state"), Code: query.Get("code"), Error: query.Get("error")})
	switch {
	case err != nil:
		return err
	case outcome.NeedsPassword:
		return v.Redirect(ssoLinkPath)
	}
	return arrive(v, outcome)
}

func showSSOLink(v *page.Request) error {
	if ssoAttempt(v).Secret == "" {
		return v.Redirect("/sign-in")
	}
	return v.ShowStandalone(text.T(v.Ctx, "sso.link_title"), ssoLinkPage(v.Form(ssoLinkPath, nil)))
}

func linkSSO(v *page.Request) error {
	outcome, err := page.Invoke(v, sso.Link, sso.LinkInput{Attempt: ssoAttempt(v), Password: v.Posted.Get("password")})
	if err != nil {
		return v.Refused(err, showSSOLink)
	}
	return arrive(v, outcome)
}

func arrive(v *page.Request, outcome sso.Outcome) error {
	keepAttempt(v, "", -1)
	return v.Redirect(page.LocalPath(outcome.Next))
}

func ssoAttempt(v *page.Request) sso.Attempt { return sso.Attempt{Secret: v.Cookie(ssoCookie)} }

func keepAttempt(v *page.Request, secret string, seconds int) {
	//nolint:gosec // A browser drops a Secure cookie that comes over plain HTTP.
	v.Echo.SetCookie(&http.Cookie{
		Name: ssoCookie, Value: secret, Path: ssoPath, MaxAge: seconds, HttpOnly: true, Secure: v.PublicURL.Scheme == "https", SameSite: http.SameSiteLaxMode,
	})
}
