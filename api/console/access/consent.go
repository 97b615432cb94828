package access

import (
	"net/url"
	"strings"

	"sluice/api/console/page"
	"sluice/api/console/text"
	"sluice/internal/core/op"
	"sluice/internal/gateway/oauthserver"
)

func showConsent(v *page.Request) error {
	c, err := page.Invoke(v, oauthserver.GetConsent, oauthserver.ByRequest{Request: v.Echo.QueryParam("request")})
	if err != nil {
		return err
	}
	// Browsers hold every redirect that follows a form to this directive, and a client may redirect anywhere.
	v.Echo.Response().Header().Set("Content-Security-Policy", strings.Replace(page.ContentSecurityPolicy, " form-action 'self';", "", 1))
	f := v.Form(oauthserver.ConsentPath, url.Values{"scopes": oauthserver.ScopeNames(c.Scopes), "organization_id": {v.Actor.OrganizationID.String()}})
	title := text.T(v.Ctx, "consent.title", "Name", c.ClientName)
	return v.ShowStandalone(title, consentPage(f, c, v.Actor.Email))
}

func answerConsent(v *page.Request) error {
	f := v.Posted
	answered, err := page.Invoke(v, oauthserver.AnswerConsent, oauthserver.Answer{
		ByRequest:      oauthserver.ByRequest{Request: v.Echo.QueryParam("request")},
		Approved:       f.Has("answer", "allow"),
		Scopes:         op.Map(f.Values["scopes"], func(scope string) op.Permission { return op.Permission(scope) }),
		OrganizationID: page.ParseID(f.Get("organization_id")),
	})
	if err != nil {
		return v.Refused(err, showConsent)
	}
	return v.Redirect(answered.RedirectTo)
}
