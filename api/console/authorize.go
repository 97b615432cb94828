package console

import (
	"net"
	"net/url"
	"strings"

	"github.com/google/uuid"

	"sluice/api/console/text"
	"sluice/api/console/ui"
	"sluice/internal/client/oauth"
	"sluice/internal/core/fault"
	"sluice/internal/core/op"
	"sluice/internal/servers/connection"
	"sluice/internal/servers/signin"
	"sluice/internal/servers/token"
)

func showAuthorize(v *visit) error {
	c, err := v.connection()
	if err != nil {
		return err
	}
	return v.authorizePage(c)
}

// showAuthorizeLink is for the link that an agent gives out, which does not say whose the connection is.
func showAuthorizeLink(v *visit, id uuid.UUID) error {
	for _, side := range v.sides() {
		if c, err := invoke(v, connection.On(side, connection.Get), op.ByID{ID: id}); err == nil {
			return v.authorizePage(c)
		} else if !fault.Is(err, fault.NotFound) {
			return err
		}
	}
	return fault.New(fault.NotFound, "%s", text.T(v.ctx, "authorize.missing"))
}

func (v *visit) authorizePage(c connection.Connection) error {
	f := v.form(connectionURL(c)+"/authorize", withProviderSettings(c.OAuth, url.Values{"unattended": ui.On(isUnattended(c))}))
	title := text.T(v.ctx, "authorize.title", "Name", connectionTitle(c))
	return v.page(title, authorizePage(f, c, title, v.PublicURL.String()+oauth.CallbackPath))
}

func isUnattended(c connection.Connection) bool { return c.SignIn != nil && c.SignIn.Unattended }

func authorize(v *visit) error {
	return v.signInAt(v.side(), signin.NewSignIn{ConnectionID: v.id()}, showAuthorize)
}

// startSignIn adds the posted client and settings to a sign-in, and starts it.
func (v *visit) startSignIn(side connection.Side, in signin.NewSignIn) (signin.StartedSignIn, error) {
	f := v.posted
	in.ClientID, in.ClientSecret, in.OAuth = f.Get("client_id"), f.Get("client_secret"), readProviderSettings(f)
	if f.Checked("unattended") {
		in.GrantType = signin.ClientCredentials
	}
	return invoke(v, connection.On(side, signin.Start), in)
}

// signInAt starts a sign-in, and sends the person to the provider.
func (v *visit) signInAt(side connection.Side, in signin.NewSignIn, showAgain handler) error {
	started, err := v.startSignIn(side, in)
	switch {
	case err != nil:
		return v.refused(err, showAgain)
	case started.AuthorizationURL == "":
		return v.redirect(outcomeURL(started.ID))
	}
	// Browsers hold a form's redirects to the page's form-action, so it is a page of ours that goes on to the provider.
	v.http.Response().Header().Set("Refresh", "0; url="+started.AuthorizationURL)
	return v.gate(text.T(v.ctx, "authorize.leaving"), leavingPage(started.AuthorizationURL))
}

func outcomeURL(signIn uuid.UUID) string { return "/mcp-servers?sign_in=" + signIn.String() }

// finishSignIn is where a provider sends the browser back to.
func finishSignIn(v *visit) error {
	query := v.http.QueryParams()
	if alias := loopbackAlias(v.PublicURL); v.actor.Kind != op.Person && alias != "" && query.Has("state") && !query.Has("aliased") {
		// The provider knows one name for this machine, and the person's cookie may be under the other.
		return v.redirect(alias + v.http.Request().URL.RequestURI() + "&aliased")
	}
	return signedIn(func(v *visit) error {
		outcome, err := invoke(v, signin.Finish, signin.Callback{
			State: query.Get("state"), Code: query.Get("code"), Issuer: query.Get("iss"), Error: query.Get("error"),
		})
		if err != nil {
			return err
		}
		return v.redirect(outcomeURL(outcome.ID))
	})(v)
}

// loopbackAlias is the origin under loopback's other usual name, or empty if the public URL is not on loopback.
func loopbackAlias(public *url.URL) string {
	other := map[string]string{"localhost": "127.0.0.1", "127.0.0.1": "localhost", "::1": "localhost"}[public.Hostname()]
	if other == "" || public.Scheme != "http" {
		return ""
	}
	return "http://" + strings.TrimSuffix(net.JoinHostPort(other, public.Port()), ":")
}

func withProviderSettings(settings token.OAuthSettings, values url.Values) url.Values {
	values.Set("oauth.scopes", strings.Join(settings.Scopes, " "))
	values["oauth.omit_resource"], values["oauth.scope_on_refresh"] = ui.On(settings.OmitResource), ui.On(settings.ScopeOnRefresh)
	return values
}

func readProviderSettings(f *ui.Form) *token.OAuthSettings {
	return &token.OAuthSettings{
		Scopes: strings.Fields(f.Get("oauth.scopes")), OmitResource: f.Checked("oauth.omit_resource"), ScopeOnRefresh: f.Checked("oauth.scope_on_refresh"),
	}
}
