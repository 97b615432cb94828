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

// signInMethods are the ways of signing in that a page offers.
type signInMethods struct {
	password bool
	// ssoURL is empty without single sign-on.
	ssoURL string
}

// signInMethodsFor passes a query parameter on to single sign-on. That begins at the public URL, since the provider
// returns there and the attempt's cookie must be there too.
func signInMethodsFor(r *page.Request, parameter, value string) signInMethods {
	w := signInMethods{password: r.PasswordSignIn}
	if r.SingleSignOn {
		w.ssoURL = r.PublicURL.String() + ssoPath + "?" + url.Values{parameter: {value}}.Encode()
	}
	return w
}

func startSSO(r *page.Request) error {
	started, err := page.Invoke(r, sso.Start, sso.StartInput{
		Next:       page.LocalPath(r.Echo.QueryParam("next")),
		Invitation: r.Echo.QueryParam("invitation"),
	})
	if err != nil {
		return err
	}
	setAttemptCookie(r, started.Secret, int(sso.AttemptLifetime.Seconds()))
	return r.Redirect(started.AuthorizationURL)
}

func finishSSO(r *page.Request) error {
	query := r.Query()
	outcome, err := page.Invoke(r, sso.Finish, sso.Callback{
		Attempt: ssoAttempt(r),
		State:   query.Get("state"),
		Code:    query.Get("code"),
		Error:   query.Get("error"),
	})
	if err != nil {
		return err
	}
	if outcome.NeedsPassword {
		return r.Redirect(ssoLinkPath)
	}
	return completeSSO(r, outcome)
}

func showSSOLink(r *page.Request) error {
	if ssoAttempt(r).Secret == "" {
		return r.Redirect("/sign-in")
	}
	return r.ShowStandalone(text.T(r.Ctx, "sso.link_title"), ssoLinkPage(r.Form(ssoLinkPath, nil)))
}

func linkSSO(r *page.Request) error {
	outcome, err := page.Invoke(r, sso.Link, sso.LinkInput{Attempt: ssoAttempt(r), Password: r.Posted.Get("password")})
	if err != nil {
		return r.Refused(err, showSSOLink)
	}
	return completeSSO(r, outcome)
}

// completeSSO ends a single sign-on that has succeeded.
func completeSSO(r *page.Request, outcome sso.Outcome) error {
	setAttemptCookie(r, "", -1)
	return r.Redirect(page.LocalPath(outcome.Next))
}

func ssoAttempt(r *page.Request) sso.Attempt { return sso.Attempt{Secret: r.Cookie(ssoCookie)} }

// setAttemptCookie stores the attempt's secret in the browser, or deletes it if seconds is negative.
func setAttemptCookie(r *page.Request, secret string, seconds int) {
	//nolint:gosec // A browser drops a Secure cookie that comes over plain HTTP.
	r.Echo.SetCookie(&http.Cookie{
		Name:     ssoCookie,
		Value:    secret,
		Path:     ssoPath,
		MaxAge:   seconds,
		HttpOnly: true,
		Secure:   r.PublicURL.Scheme == "https",
		SameSite: http.SameSiteLaxMode,
	})
}
