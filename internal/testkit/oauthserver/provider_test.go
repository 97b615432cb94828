package oauthserver_test

import (
	"encoding/json"
	"io"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"testing"

	"golang.org/x/oauth2"

	"sluice/internal/testkit/mcpserver"
	"sluice/internal/testkit/oauthserver"
)

const callback = "http://127.0.0.1/callback"

// scene is a provider with one server, and a client that is driven by hand.
type scene struct {
	*oauthserver.Provider
	t      *testing.T
	server *mcpserver.Server
}

type reply struct {
	Access  string `json:"access_token"`
	Refresh string `json:"refresh_token"`
	Error   string
}

func newScene(t *testing.T, options oauthserver.Options) scene {
	t.Helper()
	p := oauthserver.New(t, options)
	p.AddClient("app", "app-secret", callback)
	p.AddClient("other", "app-secret", callback)
	return scene{Provider: p, t: t, server: p.Protect(t, mcpserver.Options{Stateless: true})}
}

// consent returns the form that redeems ada's code.
func (s scene) consent(scopes ...string) url.Values {
	s.t.Helper()
	verifier := oauth2.GenerateVerifier()
	config := oauth2.Config{ClientID: "app", RedirectURL: callback, Scopes: scopes, Endpoint: oauth2.Endpoint{AuthURL: s.URL + "/authorize"}}
	address := config.AuthCodeURL("state", oauth2.S256ChallengeOption(verifier), oauth2.SetAuthURLParam("resource", s.server.URL))
	back, err := url.Parse(s.Consent(s.t, address, "ada"))
	if err != nil {
		s.t.Fatal(err)
	}
	form := s.form("authorization_code", "code", back.Query().Get("code"))
	form.Set("code_verifier", verifier)
	form.Set("redirect_uri", callback)
	return form
}

func (s scene) form(grant, name, value string) url.Values {
	return url.Values{"grant_type": {grant}, name: {value}, "client_id": {"app"}, "client_secret": {"app-secret"}, "resource": {s.server.URL}}
}

func (s scene) redeem(form url.Values) (r reply) {
	s.t.Helper()
	resp, err := http.PostForm(s.URL+"/token", form)
	if err != nil {
		s.t.Fatal(err)
	}
	defer resp.Body.Close()
	if err := json.NewDecoder(resp.Body).Decode(&r); err != nil {
		s.t.Fatal(err)
	}
	return r
}

func (s scene) refresh(r reply) reply {
	s.t.Helper()
	return s.redeem(s.form("refresh_token", "refresh_token", r.Refresh))
}

func wantStatus(t *testing.T, server *mcpserver.Server, method, token string, want int) {
	t.Helper()
	req, err := http.NewRequest(http.MethodPost, server.URL, strings.NewReader(`{"id":1,"method":"`+method+`","params":{"name":"read"}}`))
	if err != nil {
		t.Fatal(err)
	}
	req.Header.Set("Authorization", "Bearer "+token)
	resp, err := http.DefaultClient.Do(req)
	if err != nil {
		t.Fatal(err)
	}
	defer resp.Body.Close()
	if body, _ := io.ReadAll(resp.Body); resp.StatusCode != want {
		t.Errorf("%s was answered %d %s, want %d", method, resp.StatusCode, body, want)
	}
}

func TestACodeIsRedeemedOnlyAsItWasAskedFor(t *testing.T) {
	s := newScene(t, oauthserver.Options{})
	for _, c := range []struct{ name, value, want string }{
		{"code_verifier", oauth2.GenerateVerifier(), "invalid_grant"},
		{"redirect_uri", callback + "/other", "invalid_grant"},
		{"client_id", "other", "invalid_grant"},
		{"client_secret", "wrong", "invalid_client"},
		{"resource", s.URL, "invalid_target"},
	} {
		form := s.consent()
		form.Set(c.name, c.value)
		if got := s.redeem(form); got.Error != c.want {
			t.Errorf("another %s gave %+v, want %s", c.name, got, c.want)
		}
	}
}

func TestATokenWorksAtItsOwnServerUntilItExpires(t *testing.T) {
	s := newScene(t, oauthserver.Options{})
	token := s.redeem(s.consent())
	wantStatus(t, s.server, "tools/call", token.Access, http.StatusOK)
	wantStatus(t, s.Protect(t, mcpserver.Options{}), "tools/call", token.Access, http.StatusUnauthorized)
	if got := s.Whose("Bearer " + token.Access); got != "ada" {
		t.Errorf("the token is %q's", got)
	}

	s.ExpireTokens()
	wantStatus(t, s.server, "tools/call", token.Access, http.StatusUnauthorized)
	wantStatus(t, s.server, "tools/call", s.refresh(token).Access, http.StatusOK)
}

func TestReuseEndsTheWholeGrant(t *testing.T) {
	s := newScene(t, oauthserver.Options{})
	for name, reuse := range map[string]func(url.Values, reply) reply{
		"code":          func(code url.Values, _ reply) reply { return s.redeem(code) },
		"refresh token": func(_ url.Values, first reply) reply { return s.refresh(first) },
	} {
		code := s.consent()
		first := s.redeem(code)
		second := s.refresh(first)
		wantStatus(t, s.server, "tools/list", second.Access, http.StatusOK)
		if reuse(code, first).Error != "invalid_grant" || s.refresh(second).Error != "invalid_grant" {
			t.Errorf("the grant survived a second use of its %s", name)
		}
		wantStatus(t, s.server, "tools/list", second.Access, http.StatusUnauthorized)
	}
}

func TestOnlyCallsNeedTheCallScope(t *testing.T) {
	s := newScene(t, oauthserver.Options{CallScope: "write", ChallengeCallsOnly: true})
	wantStatus(t, s.server, "tools/list", "", http.StatusOK)
	wantStatus(t, s.server, "tools/call", "", http.StatusUnauthorized)
	wantStatus(t, s.server, "tools/call", s.redeem(s.consent("read")).Access, http.StatusForbidden)
	wantStatus(t, s.server, "tools/call", s.redeem(s.consent("read", "write")).Access, http.StatusOK)
}

func TestSecretsListsWhatWasSeenAndIssued(t *testing.T) {
	s := newScene(t, oauthserver.Options{})
	form := s.consent()
	token := s.redeem(form)
	want := []string{"app-secret", form.Get("code"), form.Get("code_verifier"), token.Access, token.Refresh}
	slices.Sort(want)
	if !slices.Equal(s.Secrets(), want) {
		t.Errorf("secrets = %q, want %q", s.Secrets(), want)
	}
}
