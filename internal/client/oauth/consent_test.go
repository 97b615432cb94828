package oauth_test

import (
	"net/url"
	"testing"

	"golang.org/x/oauth2"

	"sluice/internal/client/oauth"
	"sluice/internal/testkit/oauthserver"
)

func (n *network) consentParams(provider *oauth.Provider, scopes ...string) url.Values {
	n.t.Helper()
	address, _, err := n.protocol().AuthorizationURL(n.t.Context(), provider, publicClient, oauth.Settings{}, scopes, "state")
	check(n.t, err)
	return queryOf(n.t, address)
}

func TestTheEndpointKeepsItsOwnParametersButCannotSetOurs(t *testing.T) {
	n := newNetwork(t)
	n.on(providerMetadata, describeProvider(object{
		"authorization_endpoint": issuer + "/authorize?tenant=7&resource=other&redirect_uri=other&state=other&code_challenge_method=plain",
	}))
	address, verifier, err := n.protocol().AuthorizationURL(t.Context(), n.provider(), publicClient, oauth.Settings{}, nil, "ours")
	check(t, err)
	want := url.Values{
		"tenant": {"7"}, "response_type": {"code"}, "client_id": {"app"}, "redirect_uri": {publicURL + "/oauth/callback"},
		"state": {"ours"}, "resource": {serverURL},
		"code_challenge": {oauth2.S256ChallengeFromVerifier(verifier)}, "code_challenge_method": {"S256"},
	}
	if address != issuer+"/authorize?"+want.Encode() {
		t.Errorf("address = %s", address)
	}
}

func TestEachConsentHasItsOwnVerifier(t *testing.T) {
	n := newNetwork(t)
	provider := n.provider()
	if first := n.consentParams(provider).Get("code_challenge"); first == n.consentParams(provider).Get("code_challenge") {
		t.Errorf("both have the challenge %q", first)
	}
}

func TestNobodyIsSentToAProviderWithoutS256OrAPage(t *testing.T) {
	for _, c := range []struct {
		changes object
		want    oauth.Kind
	}{
		{object{"code_challenge_methods_supported": []string{"plain"}}, oauth.Insecure},
		{object{"code_challenge_methods_supported": nil}, oauth.Insecure},
		{object{"authorization_endpoint": nil}, oauth.Unsupported},
	} {
		n := newNetwork(t)
		n.on(providerMetadata, describeProvider(c.changes))
		wantFailure(t, n.signIn(serverURL), oauth.StepConsent, c.want)
	}
}

func TestOfflineAccessIsAskedForOnlyWhereItIsKnownAndCostsNoDefaultScope(t *testing.T) {
	for _, c := range []struct {
		known, asked  []string
		scope, prompt string
	}{
		{[]string{"offline_access"}, []string{"read"}, "read offline_access", "consent"},
		{[]string{"offline_access"}, nil, "", ""},
		{nil, []string{"read"}, "read", ""},
	} {
		n := newNetwork(t)
		n.on(providerMetadata, describeProvider(object{"scopes_supported": c.known}))
		if got := n.consentParams(n.provider(), c.asked...); got.Get("scope") != c.scope || got.Get("prompt") != c.prompt {
			t.Errorf("%+v gave %v", c, got)
		}
	}
}

func TestACallbackIsBelievedOnlyFromTheIssuerAsked(t *testing.T) {
	for name, c := range map[string]struct {
		advertised           bool
		iss, errorCode, code string
		want                 oauth.Kind
	}{
		"the issuer":                      {true, issuer, "", "code", ""},
		"no issuer, and none promised":    {false, "", "", "code", ""},
		"no issuer, though promised":      {true, "", "", "code", oauth.Mismatch},
		"another issuer":                  {true, "https://" + oauthserver.Prose, "", "code", oauth.Mismatch},
		"another, and none promised":      {false, "https://other.example.com", "", "code", oauth.Mismatch},
		"the issuer with a slash":         {true, issuer + "/", "", "code", oauth.Mismatch},
		"an error from another issuer":    {true, "https://other.example.com", "access_denied", "", oauth.Mismatch},
		"a known error":                   {true, issuer, "invalid_scope", "", oauth.Refused},
		"a passing error":                 {true, issuer, "temporarily_unavailable", "", oauth.Unavailable},
		"an unknown error, beside a code": {true, issuer, oauthserver.Prose, "code", oauth.Unreadable},
		"no code":                         {true, issuer, "", "", oauth.Unreadable},
	} {
		t.Run(name, func(t *testing.T) {
			err := oauth.CheckCallback(&oauth.Provider{Issuer: issuer, SendsIssuer: c.advertised}, c.iss, c.errorCode, c.code)
			if c.want == "" {
				check(t, err)
			} else {
				wantFailure(t, err, oauth.StepConsent, c.want)
			}
		})
	}
}

func TestAPersonsRefusalIsADenial(t *testing.T) {
	a, _ := withStandIn(t, oauthserver.Options{Deny: true})
	_, err := a.trySignIn()
	wantFailure(t, err, oauth.StepConsent, oauth.Denied)
}
