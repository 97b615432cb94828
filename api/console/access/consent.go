package access

import (
	"net/url"
	"strings"

	"sluice/api/console/page"
	"sluice/api/console/text"
	"sluice/internal/core/op"
	"sluice/internal/gateway/oauthserver"
)

func showConsent(r *page.Request) error {
	c, err := page.Invoke(r, oauthserver.GetConsent, oauthserver.ByRequest{Request: r.Echo.QueryParam("request")})
	if err != nil {
		return err
	}
	// Browsers check every redirect that follows a form against form-action, and a client may redirect anywhere.
	policy := strings.Replace(page.ContentSecurityPolicy, " form-action 'self';", "", 1)
	r.Echo.Response().Header().Set("Content-Security-Policy", policy)
	f := r.Form(oauthserver.ConsentPath, url.Values{
		"scopes":          oauthserver.ScopeNames(c.Scopes),
		"organization_id": {r.Actor.OrganizationID.String()},
	})
	title := text.T(r.Ctx, "consent.title", "Name", c.ClientName)
	return r.ShowStandalone(title, consentPage(f, c, r.Actor.Email))
}

func answerConsent(r *page.Request) error {
	f := r.Posted
	answered, err := page.Invoke(r, oauthserver.AnswerConsent, oauthserver.Answer{
		ByRequest:      oauthserver.ByRequest{Request: r.Echo.QueryParam("request")},
		Approved:       f.Has("answer", "allow"),
		Scopes:         op.Map(f.Values["scopes"], func(scope string) op.Permission { return op.Permission(scope) }),
		OrganizationID: page.ParseID(f.Get("organization_id")),
	})
	if err != nil {
		return r.Refused(err, showConsent)
	}
	return r.Redirect(answered.RedirectTo)
}
