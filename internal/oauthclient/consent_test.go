package oauthclient_test

import (
	"net/url"
	"testing"

	"golang.org/x/oauth2"

	"sluice/internal/oauthclient"
	"sluice/internal/testkit/oauthserver"
)

func (n *network) consentParams(provider *oauthclient.Provider, scopes ...string) url.Values {
	n.t.Helper()
	address, _, err := n.protocol().AuthorizationURL(n.t.Context(), provider, publicClient, oauthclient.Settings{}, scopes, "state")
	check(n.t, err)
	return queryOf(n.t, address)
}

func TestTheEndpointKeepsItsOwnParametersButCannotSetOurs(t *testing.T) {
	n := newNetwork(t)
	n.on(providerMetadata, describeProvider(object{
		"authorization_endpoint": issuer + "/authorize?tenant=7&resource=other&redirect_uri=other&state=other&code_challenge_method=plain",
	}))
	address, verifier, err := n.protocol().AuthorizationURL(t.Context(), n.provider(), publicClient, oauthclient.Settings{}, nil, "ours")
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
		want    oauthclient.Kind
	}{
		{object{"code_challenge_methods_supported": []string{"plain"}}, oauthclient.Insecure},
		{object{"code_challenge_methods_supported": nil}, oauthclient.Insecure},
		{object{"authorization_endpoint": nil}, oauthclient.Unsupported},
	} {
		n := newNetwork(t)
		n.on(providerMetadata, describeProvider(c.changes))
		wantFailure(t, n.signIn(serverURL), oauthclient.StepConsent, c.want)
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
		want                 oauthclient.Kind
	}{
		"the issuer":                      {true, issuer, "", "code", ""},
		"no issuer, and none promised":    {false, "", "", "code", ""},
		"no issuer, though promised":      {true, "", "", "code", oauthclient.Mismatch},
		"another issuer":                  {true, "https://" + oauthserver.Prose, "", "code", oauthclient.Mismatch},
		"another, and none promised":      {false, "https://other.example.com", "", "code", oauthclient.Mismatch},
		"the issuer with a slash":         {true, issuer + "/", "", "code", oauthclient.Mismatch},
		"an error from another issuer":    {true, "https://other.example.com", "access_denied", "", oauthclient.Mismatch},
		"a known error":                   {true, issuer, "invalid_scope", "", oauthclient.Refused},
		"a passing error":                 {true, issuer, "temporarily_unavailable", "", oauthclient.Unavailable},
		"an unknown error, beside a code": {true, issuer, oauthserver.Prose, "code", oauthclient.Unreadable},
		"no code":                         {true, issuer, "", "", oauthclient.Unreadable},
	} {
		t.Run(name, func(t *testing.T) {
			err := oauthclient.CheckCallback(&oauthclient.Provider{Issuer: issuer, SendsIssuer: c.advertised}, c.iss, c.errorCode, c.code)
			if c.want == "" {
				check(t, err)
			} else {
				wantFailure(t, err, oauthclient.StepConsent, c.want)
			}
		})
	}
}

func TestAPersonsRefusalIsADenial(t *testing.T) {
	a, _ := withStandIn(t, oauthserver.Options{Deny: true})
	_, err := a.trySignIn()
	wantFailure(t, err, oauthclient.StepConsent, oauthclient.Denied)
}
