package authn_test

import (
	"log/slog"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"net/url"
	"testing"
	"time"

	"github.com/google/uuid"

	"sluice/api/authn"
	"sluice/internal/core/event"
	"sluice/internal/core/fault"
	"sluice/internal/core/op"
	"sluice/internal/core/store"
	"sluice/internal/org/identity"
	"sluice/internal/testkit"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func TestTheCredentialDecidesTheActor(t *testing.T) {
	ctx, log := t.Context(), slog.New(slog.DiscardHandler)
	database := must(store.Open(ctx, testkit.MigratedDatabase(t), log))
	t.Cleanup(database.Close)
	people := identity.New(identity.Config{DB: database, Events: &event.Bus{}, PublicURL: "http://localhost", WeakHashes: true})
	pipeline := op.NewPipeline(database, op.Rates{Operations: 100}, log)
	people.Register(pipeline)
	login := identity.LoginInput{Email: "owner@example.com", Password: "correct horse battery"}
	if err := people.Bootstrap(ctx, login.Email, login.Password); err != nil {
		t.Fatal(err)
	}
	session := must(op.Invoke(ctx, pipeline, identity.Login, op.Actor{}, login))
	owner := must(people.BySession(ctx, session.Token, uuid.Nil))
	key := must(op.Invoke(ctx, pipeline, identity.CreateAPIKey, owner, identity.CreateAPIKeyInput{Name: "bot", Scopes: []op.Permission{op.AgentsRun}})).Key
	home, second := owner.OrganizationID, must(op.Invoke(ctx, pipeline, identity.CreateOrganization, owner, identity.OrganizationInput{Name: "Second"})).ID
	auth := authn.New(people, &url.URL{Scheme: "http"}, nil)

	for name, c := range map[string]struct {
		authorization, cookie, organization string
		bearerOnly                          bool
		kind                                op.ActorKind
		in                                  uuid.UUID
		refusal                             fault.Code
	}{
		"nothing":                        {},
		"a key":                          {authorization: "Bearer " + key, kind: op.Key, in: home},
		"a key with odd case and spaces": {authorization: " bEARER \t " + key + " ", kind: op.Key, in: home},
		"a key pasted with its scheme":   {authorization: "Bearer Bearer " + key, kind: op.Key, in: home},
		"a key beside a cookie":          {authorization: "Bearer " + key, cookie: session.Token, kind: op.Key, in: home},
		"a key stays at home":            {authorization: "Bearer " + key, organization: second.String(), kind: op.Key, in: home},
		"a bad key beside a cookie":      {authorization: "Bearer " + key + "x", cookie: session.Token, refusal: fault.Unauthenticated},
		"an empty key beside a cookie":   {authorization: "Bearer ", cookie: session.Token, refusal: fault.Unauthenticated},
		"a session's token as a key":     {authorization: "Bearer " + session.Token, refusal: fault.Unauthenticated},
		"a cookie":                       {cookie: session.Token, kind: op.Person, in: home},
		"a cookie behind basic auth":     {authorization: "Basic dXNlcjpwYXNz", cookie: session.Token, kind: op.Person, in: home},
		"a stale cookie":                 {cookie: "stale", organization: second.String()},
		"a key as a cookie":              {cookie: key},
		"a chosen organization":          {cookie: session.Token, organization: second.String(), kind: op.Person, in: second},
		"a foreign organization":         {cookie: session.Token, organization: uuid.NewString(), refusal: fault.Unauthenticated},
		"a malformed organization":       {cookie: session.Token, organization: "acme", refusal: fault.InvalidInput},
		"a key on an MCP endpoint":       {bearerOnly: true, authorization: "Bearer " + key, kind: op.Key, in: home},
		"a cookie on an MCP endpoint":    {bearerOnly: true, cookie: session.Token},
	} {
		t.Run(name, func(t *testing.T) {
			r := httptest.NewRequest(http.MethodGet, "/", nil)
			r.Header.Set("Authorization", c.authorization)
			r.Header.Set("X-Organization-Id", c.organization)
			if c.cookie != "" {
				r.AddCookie(&http.Cookie{Name: "sluice_session", Value: c.cookie})
			}
			authenticate := auth.Actor
			if c.bearerOnly {
				authenticate = auth.Bearer
			}

			actor, err := authenticate(r)

			if c.refusal == "" && err != nil || c.refusal != "" && !fault.Is(err, c.refusal) {
				t.Errorf("got the error %v, want %q", err, c.refusal)
			}
			if actor.Kind != c.kind || actor.OrganizationID != c.in || actor.Address != "192.0.2.1" {
				t.Errorf("got %+v", actor)
			}
		})
	}
}

func TestForwardedAddressesAreBelievedOnlyFromTrustedProxies(t *testing.T) {
	auth := authn.New(nil, &url.URL{}, []netip.Prefix{netip.MustParsePrefix("10.0.0.0/8")})
	for name, c := range map[string]struct {
		peer      string
		forwarded []string
		want      string
	}{
		"an untrusted peer's claim":        {"192.0.2.1:1", []string{"198.51.100.1"}, "192.0.2.1"},
		"a proxy that names nobody":        {"10.0.0.1:1", nil, "10.0.0.1"},
		"a proxy":                          {"10.0.0.1:1", []string{"198.51.100.1"}, "198.51.100.1"},
		"a claim that a proxy added to":    {"10.0.0.1:1", []string{"203.0.113.9, 198.51.100.1"}, "198.51.100.1"},
		"a claim in a header of its own":   {"10.0.0.1:1", []string{"203.0.113.9", "198.51.100.1"}, "198.51.100.1"},
		"two proxies":                      {"10.0.0.1:1", []string{"198.51.100.1, 10.0.0.2"}, "198.51.100.1"},
		"a claim behind an unreadable hop": {"10.0.0.1:1", []string{"203.0.113.9, unknown"}, "10.0.0.1"},
		"a hop with a port":                {"10.0.0.1:1", []string{"[2001:db8::1]:443"}, "2001:db8::1"},
		"a proxy on a dual-stack socket":   {"[::ffff:10.0.0.1]:1", []string{"198.51.100.1"}, "198.51.100.1"},
		"a zone":                           {"[fe80::1%eth0]:1", nil, "fe80::1"},
	} {
		r := httptest.NewRequest(http.MethodGet, "/", nil)
		r.RemoteAddr, r.Header["X-Forwarded-For"] = c.peer, c.forwarded
		if actor, err := auth.Actor(r); err != nil || actor.Address != c.want {
			t.Errorf("%s: got %q, %v, want %q", name, actor.Address, err, c.want)
		}
	}
}

func remember(scheme string, out any) []*http.Cookie {
	w := httptest.NewRecorder()
	authn.New(nil, &url.URL{Scheme: scheme}, nil).Remember(w, out)
	return op.Map(w.Header().Values("Set-Cookie"), func(line string) *http.Cookie { return must(http.ParseSetCookie(line)) })
}

func TestASessionBecomesACookieThatScriptsCannotRead(t *testing.T) {
	for scheme, secure := range map[string]bool{"http": false, "https": true} {
		c := remember(scheme, identity.SignedIn{Token: "token", ExpiresAt: time.Now().Add(time.Hour)})[0]
		if c.Name != "sluice_session" || c.Value != "token" || c.Path != "/" || c.MaxAge < 3000 || c.MaxAge > 3600 ||
			!c.HttpOnly || c.SameSite != http.SameSiteLaxMode || c.Secure != secure {
			t.Errorf("%s: got %s", scheme, c)
		}
	}
}

func TestOnlySigningOutClearsTheCookie(t *testing.T) {
	if c := remember("https", identity.SignedOut{})[0]; c.Value != "" || c.MaxAge >= 0 {
		t.Errorf("got %s", c)
	}
	for _, out := range []any{nil, op.Nothing{}, identity.Profile{}, identity.SignedIn{}} {
		if cookies := remember("https", out); len(cookies) > 0 {
			t.Errorf("%T set %v", out, cookies)
		}
	}
}
