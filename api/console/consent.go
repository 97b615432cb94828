package console

import (
	"net/url"
	"strings"

	"sluice/api/console/text"
	"sluice/internal/core/op"
	"sluice/internal/gateway/oauthserver"
)

func showConsent(v *visit) error {
	c, err := invoke(v, oauthserver.GetConsent, oauthserver.ByRequest{Request: v.http.QueryParam("request")})
	if err != nil {
		return err
	}
	// Browsers hold every redirect that follows a form to this directive, and a client may redirect anywhere.
	v.http.Response().Header().Set("Content-Security-Policy", strings.Replace(contentSecurityPolicy, " form-action 'self';", "", 1))
	f := v.form(oauthserver.ConsentPath, url.Values{"scopes": oauthserver.ScopeNames(c.Scopes), "organization_id": {v.actor.OrganizationID.String()}})
	title := text.T(v.ctx, "consent.title", "Name", c.ClientName)
	return v.gate(title, consentPage(f, c, v.actor.Email))
}

func answerConsent(v *visit) error {
	f := v.posted
	answered, err := invoke(v, oauthserver.AnswerConsent, oauthserver.Answer{
		ByRequest:      oauthserver.ByRequest{Request: v.http.QueryParam("request")},
		Approved:       f.Has("answer", "allow"),
		Scopes:         op.Map(f.Values["scopes"], func(scope string) op.Permission { return op.Permission(scope) }),
		OrganizationID: parseID(f.Get("organization_id")),
	})
	if err != nil {
		return v.refused(err, showConsent)
	}
	return v.redirect(answered.RedirectTo)
}
