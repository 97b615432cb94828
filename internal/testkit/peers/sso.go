package peers

import (
	"encoding/json"
	"fmt"
	"testing"
)

// SSO is oidc-provider as a company's single sign-on, with the pages that [OIDCProvider] describes. A username is the
// subject. The claims email, email_verified and groups come from the userinfo endpoint, not in the ID token.
type SSO struct {
	Issuer string
	peer   OIDC
}

// SSOProvider starts it for the length of the test, with one client, which must use PKCE.
func SSOProvider(t testing.TB, clientID, clientSecret, redirectURL string) *SSO {
	t.Helper()
	n := startNode(t, nil, "--require", "./loopback.cjs", "sso.js", clientID, clientSecret, redirectURL)
	issuer := fmt.Sprintf("http://127.0.0.1:%d", n.awaitPort(t, "oidc-provider"))
	if err := n.readReport("ready", new(bool)); err != nil {
		t.Fatalf("start oidc-provider: %v", err)
	}
	return &SSO{Issuer: issuer, peer: OIDC{node: n, Protected: Protected{AuthURL: issuer}}}
}

// Describe sets what the provider says about a person from now on.
func (s *SSO) Describe(t testing.TB, username string, claims map[string]any) {
	t.Helper()
	s.peer.mu.Lock()
	defer s.peer.mu.Unlock()
	err := json.NewEncoder(s.peer.node.stdin).Encode(map[string]any{"username": username, "claims": claims})
	if err == nil {
		err = s.peer.node.readReport("ready", new(bool))
	}
	if err != nil {
		t.Fatalf("describe %s to oidc-provider: %v", username, err)
	}
}

// Consent is [OIDC.Consent].
func (s *SSO) Consent(t testing.TB, authorizationURL, username string) (callbackURL string) {
	t.Helper()
	return s.peer.Consent(t, authorizationURL, username)
}
