package console

import (
	"net/http"
	"net/url"

	"sluice/api/console/text"
	"sluice/internal/org/sso"
)

const (
	ssoPath     = "/sign-in/sso"
	ssoLinkPath = ssoPath + "/link"
	ssoCookie   = "sluice_sso"
)

// ways are how a page lets someone in.
type ways struct {
	password bool
	// ssoURL is empty without single sign-on.
	ssoURL string
}

// ways begins single sign-on at the public URL, since that is where the provider returns to and the cookie must be.
func (v *visit) ways(parameter, value string) ways {
	w := ways{password: v.PasswordSignIn}
	if v.SingleSignOn {
		w.ssoURL = v.PublicURL.String() + ssoPath + "?" + url.Values{parameter: {value}}.Encode()
	}
	return w
}

func startSSO(v *visit) error {
	started, err := invoke(v, sso.Start, sso.StartInput{Next: localPath(v.http.QueryParam("next")), Invitation: v.http.QueryParam("invitation")})
	if err != nil {
		return err
	}
	v.keepAttempt(started.Secret, int(sso.AttemptLifetime.Seconds()))
	return v.redirect(started.AuthorizationURL)
}

func finishSSO(v *visit) error {
	query := v.http.QueryParams()
	outcome, err := invoke(v, sso.Finish, sso.Callback{Attempt: v.attempt(), State: query.Get("state"), Code: query.Get("code"), Error: query.Get("error")})
	switch {
	case err != nil:
		return err
	case outcome.NeedsPassword:
		return v.redirect(ssoLinkPath)
	}
	return v.arrive(outcome)
}

func showSSOLink(v *visit) error {
	if v.attempt().Secret == "" {
		return v.redirect("/sign-in")
	}
	return v.gate(text.T(v.ctx, "sso.link_title"), ssoLinkPage(v.form(ssoLinkPath, nil)))
}

func linkSSO(v *visit) error {
	outcome, err := invoke(v, sso.Link, sso.LinkInput{Attempt: v.attempt(), Password: v.posted.Get("password")})
	if err != nil {
		return v.refused(err, showSSOLink)
	}
	return v.arrive(outcome)
}

func (v *visit) arrive(outcome sso.Outcome) error {
	v.keepAttempt("", -1)
	return v.redirect(localPath(outcome.Next))
}

func (v *visit) attempt() sso.Attempt { return sso.Attempt{Secret: v.cookie(ssoCookie)} }

func (v *visit) keepAttempt(secret string, seconds int) {
	//nolint:gosec // A browser drops a Secure cookie that comes over plain HTTP.
	v.http.SetCookie(&http.Cookie{
		Name: ssoCookie, Value: secret, Path: ssoPath, MaxAge: seconds, HttpOnly: true, Secure: v.PublicURL.Scheme == "https", SameSite: http.SameSiteLaxMode,
	})
}
