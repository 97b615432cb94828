package peers

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/cookiejar"
	"net/url"
	"strings"
	"sync"
	"testing"
	"time"
)

// OIDC is oidc-provider, with an MCP server that takes its tokens.
type OIDC struct {
	Protected

	mu   sync.Mutex
	node *node
}

// OIDCCounts is what the provider has done so far.
type OIDCCounts struct {
	// Refreshes succeeded, and RefusedGrants are requests to the token endpoint that did not.
	Refreshes, RefusedGrants int
	// RevokedGrants ended by revocation, or because a spent code or refresh token came back.
	RevokedGrants int
}

// OIDCProvider starts oidc-provider and its MCP server for the length of the test. The provider registers anyone,
// requires PKCE and the server's URL as resource, rotates refresh tokens, ends a grant whose spent token comes back, and
// revokes. The server needs the scope "whoami", and its one tool, the read-only "whoami", answers with the username.
//
// Every sign-in shows two pages, even in a browser that has signed in before:
//
//  1. Under the heading "Sign in", fill the fields labelled "Username" and "Password" (#username and #password) with
//     anything, and press the button "Sign in" (#sign-in).
//  2. Under the heading "Allow access", press the button "Allow" (#allow) or "Deny" (#deny).
func OIDCProvider(t testing.TB) *OIDC {
	t.Helper()
	n := startNode(t, nil, "--require", "./loopback.cjs", "oidc.js")
	authPort, port := n.awaitPort(t, "oidc-provider"), n.awaitPort(t, "oidc-provider's MCP server")
	// The ports are bound first, because the provider is made with its own URL.
	if err := n.readReport("ready", new(bool)); err != nil {
		t.Fatalf("start oidc-provider: %v", err)
	}
	return &OIDC{node: n, Protected: Protected{
		Server:  Server{URL: fmt.Sprintf("http://127.0.0.1:%d/mcp", port), Port: port},
		AuthURL: fmt.Sprintf("http://127.0.0.1:%d", authPort), AuthPort: authPort,
	}}
}

// SetAccessLifetime applies to the access tokens issued from now on. It is an hour at first. The provider counts in whole
// seconds of the clock, so a token may end up to a second early.
func (o *OIDC) SetAccessLifetime(t testing.TB, lifetime time.Duration) {
	t.Helper()
	if lifetime < time.Second {
		t.Fatalf("oidc-provider has no lifetime as short as %s", lifetime)
	}
	o.ask(t, map[string]int{"accessSeconds": int(lifetime.Seconds())})
}

// Counts gives what the provider has done so far.
func (o *OIDC) Counts(t testing.TB) OIDCCounts {
	t.Helper()
	return o.ask(t, map[string]int{})
}

func (o *OIDC) ask(t testing.TB, settings map[string]int) (counts OIDCCounts) {
	t.Helper()
	o.mu.Lock()
	defer o.mu.Unlock()
	if err := json.NewEncoder(o.node.stdin).Encode(settings); err != nil {
		t.Fatalf("write to oidc-provider: %v: %s", err, o.node.stderr())
	}
	if err := o.node.readReport("counts", &counts); err != nil {
		t.Fatal(err)
	}
	return counts
}

// Consent submits both pages without a browser, and returns where the provider then sends one, without going there.
func (o *OIDC) Consent(t testing.TB, authorizationURL, username string) (callbackURL string) {
	t.Helper()
	if !strings.HasPrefix(authorizationURL, o.AuthURL+"/") {
		t.Fatalf("%q is not at the provider, %s", authorizationURL, o.AuthURL)
	}
	jar, _ := cookiejar.New(nil) // it cannot fail without options
	browser := &http.Client{
		Jar: jar, Timeout: timeout, Transport: &http.Transport{DisableKeepAlives: true},
		CheckRedirect: func(next *http.Request, _ []*http.Request) error {
			if strings.HasPrefix(next.URL.String(), o.AuthURL+"/") {
				return nil
			}
			callbackURL = next.URL.String()
			return http.ErrUseLastResponse
		},
	}
	resp, err := browser.Get(authorizationURL)
	for _, form := range []url.Values{{"username": {username}, "password": {"any"}}, {"answer": {"allow"}}} {
		if err != nil || resp.StatusCode != http.StatusOK {
			break
		}
		_ = resp.Body.Close()
		resp, err = browser.PostForm(resp.Request.URL.String(), form)
	}
	if err != nil {
		t.Fatalf("sign in at oidc-provider: %v", err)
	}
	defer resp.Body.Close()
	if callbackURL == "" {
		page, _ := io.ReadAll(resp.Body)
		t.Fatalf("oidc-provider showed a page with status %d: %s", resp.StatusCode, page)
	}
	return callbackURL
}
