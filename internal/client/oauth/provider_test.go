package oauth_test

import (
	"net/http"
	"testing"

	"sluice/internal/client/oauth"
	"sluice/internal/testkit/oauthserver"
)

func TestASettingSendsTheScopeOnRefresh(t *testing.T) {
	a, _ := withStandIn(t, oauthserver.Options{NeedsScopeOnRefresh: true, Scopes: []string{"read"}})
	token := a.signIn()
	_, err := a.tryRefresh(token)
	wantFailure(t, err, oauth.StepRefresh, oauth.Refused)
	a.settings.ScopeOnRefresh = true
	a.wantCall(a.refresh(token), http.StatusOK)
}

func TestASettingOmitsTheResource(t *testing.T) {
	a, _ := withStandIn(t, oauthserver.Options{RefusesResource: true})
	_, err := a.trySignIn()
	wantFailure(t, err, oauth.StepConsent, oauth.Refused)
	a.settings.OmitResource = true
	a.wantCall(a.refresh(a.signIn()), http.StatusOK)
}

func TestGoogleIsAskedForOfflineAccessAndConsent(t *testing.T) {
	n := newNetwork(t)
	provider := n.provider()
	provider.Issuer = "https://accounts.google.com"
	if got := n.consentParams(provider, "mail"); got.Get("access_type") != "offline" || got.Get("prompt") != "consent" {
		t.Errorf("parameters = %v", got)
	}
}

func TestEntraGetsItsSettingsUnasked(t *testing.T) {
	const entra = "https://login.microsoftonline.com"
	n := newNetwork(t)
	n.on(resourceMetadata, describeServer(serverURL, entra+"/common/v2.0"))
	n.on(entra+"/common/v2.0/.well-known/openid-configuration", describeProvider(object{
		"issuer": entra + "/{tenantid}/v2.0", "code_challenge_methods_supported": nil, "scopes_supported": []string{"offline_access"},
	}))
	if got := n.consentParams(n.provider(), "read"); got.Has("resource") || got.Has("prompt") || got.Get("scope") != "read offline_access" {
		t.Errorf("consent's parameters = %v", got)
	}
	_, err := n.refresh()
	check(t, err)
	if got := n.requestsTo(tokenEndpoint)[0].PostForm; got.Has("resource") || got.Get("scope") != "read offline_access" {
		t.Errorf("refresh's parameters = %v", got)
	}
}

func TestAnotherHostCannotClaimToBeEntra(t *testing.T) {
	n := newNetwork(t)
	n.on(resourceMetadata, describeServer(serverURL, issuer+"/common/v2.0"))
	n.on(providerMetadata+"/common/v2.0", describeProvider(object{"issuer": "https://login.microsoftonline.com/{tenantid}/v2.0"}))
	_, err := n.discover()
	wantFailure(t, err, oauth.StepDiscovery, oauth.Mismatch)
}
