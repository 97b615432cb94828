package oauth_test

import (
	"net/http"
	"testing"
	"time"

	"sluice/internal/client/oauth"
	"sluice/internal/testkit/peers"
)

func withOIDC(t *testing.T) (*account, *peers.OIDC) {
	t.Helper()
	oidc := peers.OIDCProvider(t)
	return newAccount(t, oidc.URL, oidc.Port, oidc.AuthPort, func(address string) string { return oidc.Consent(t, address, "ada") }), oidc
}

func (a *account) wantAnswer(token oauth.Token, tool, arguments, want string) {
	a.t.Helper()
	result, err := peers.TypeScriptClient(a.t, a.serverURL, token.Access).CallTool(tool, arguments)
	if err != nil || result.Text() != want {
		a.t.Errorf("%s answered %q, %v, want %q", tool, result.Text(), err, want)
	}
}

func TestSignsInToTheTypeScriptSDKsExample(t *testing.T) {
	example := peers.ProtectedExample(t)
	a := newAccount(t, example.URL, example.Port, example.AuthPort, func(address string) string {
		req, err := http.NewRequest(http.MethodGet, address, nil)
		check(t, err)
		resp, err := http.DefaultTransport.RoundTrip(req)
		check(t, err)
		defer resp.Body.Close()
		return resp.Header.Get("Location")
	})
	a.wantAnswer(a.signIn(), "greet", `{"name":"Ada"}`, "Hello, Ada!")
}

func TestOIDCProviderRotatesAndPunishesReuse(t *testing.T) {
	a, oidc := withOIDC(t)
	oidc.SetAccessLifetime(t, time.Minute)
	first := a.signIn()
	wantExpiry(t, first.ExpiresAt, time.Minute)
	second := a.refresh(first)
	a.wantAnswer(second, "whoami", `{}`, "ada")

	_, err := a.tryRefresh(first)
	wantFailure(t, err, oauth.StepRefresh, oauth.Refused)
	a.wantCall(second, http.StatusUnauthorized)
	if got := oidc.Counts(t); got != (peers.OIDCCounts{Refreshes: 1, RefusedGrants: 1, RevokedGrants: 1}) {
		t.Errorf("counts = %+v", got)
	}
}

func TestRevokingEndsAGrantAtOIDCProvider(t *testing.T) {
	a, _ := withOIDC(t)
	token := a.signIn()
	check(t, a.revoke(token))
	a.wantCall(token, http.StatusUnauthorized)
	_, err := a.tryRefresh(token)
	wantFailure(t, err, oauth.StepRefresh, oauth.Refused)
}
