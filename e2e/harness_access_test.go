package e2e

import (
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"testing"

	"golang.org/x/oauth2"

	"sluice/internal/testkit"
)

// application is an MCP client that signs in to Sluice, with its requests written by hand.
type application struct {
	*client
	clientID, redirectURI string
	// resource is left out of requests if it is empty.
	resource string
	verifier string
}

type tokenPair struct {
	Access    string `json:"access_token"`
	Refresh   string `json:"refresh_token"`
	Type      string `json:"token_type"`
	ExpiresIn int    `json:"expires_in"`
	Scope     string
}

type connectedClient struct {
	ID, Endpoint string
	Name         string `json:"client_name"`
	Scopes       []string
}

// parameters are those of a query or a form. An empty value leaves its name out.
type parameters = map[string]string

func encodeParameters(base parameters, changes ...parameters) string {
	all, values := maps.Clone(base), url.Values{}
	for _, change := range changes {
		maps.Copy(all, change)
	}
	for name, value := range all {
		if value != "" {
			values.Set(name, value)
		}
	}
	return values.Encode()
}

const loopbackCallback = "http://127.0.0.1:49152/callback"

// application registers a client for an endpoint. It redirects to the first of the URIs, or else to loopback.
func (s *instance) application(t testing.TB, resource string, redirectURIs ...string) *application {
	t.Helper()
	if redirectURIs == nil {
		redirectURIs = []string{loopbackCallback}
	}
	registered := as[struct {
		ID string `json:"client_id"`
	}](s.nobody(t).send("POST", "/oauth/register", object{"client_name": "Desk helper", "redirect_uris": redirectURIs}), 201)
	return s.knownAs(t, registered.ID, resource, redirectURIs[0])
}

func (s *instance) knownAs(t testing.TB, clientID, resource, redirectURI string) *application {
	return &application{client: s.nobody(t), clientID: clientID, redirectURI: redirectURI, resource: resource, verifier: oauth2.GenerateVerifier()}
}

// at is the same application at another process.
func (a *application) at(s *instance) *application {
	changed := *a
	changed.client = a.on(s)
	return &changed
}

func (a *application) authorizePath(changes ...parameters) string {
	return "/oauth/authorize?" + encodeParameters(parameters{
		"response_type": "code", "client_id": a.clientID, "redirect_uri": a.redirectURI, "resource": a.resource, "state": "some state&more",
		"code_challenge": oauth2.S256ChallengeFromVerifier(a.verifier), "code_challenge_method": "S256",
	}, changes...)
}

func (a *application) authorize(changes ...parameters) reply {
	a.t.Helper()
	return a.page(a.authorizePath(changes...))
}

// ask returns the request that a person is to answer.
func (a *application) ask(changes ...parameters) string {
	a.t.Helper()
	location := a.authorize(changes...).want(302).Header.Get("Location")
	request, ok := strings.CutPrefix(location, "/oauth/consent?request=")
	if !ok {
		a.t.Fatalf("the browser is sent to %s, not to the consent page", location)
	}
	return request
}

// answerClient returns where the person's browser is sent.
func (c *client) answerClient(request string, answer object) *url.URL {
	c.t.Helper()
	return parseURL(c.t, as[struct {
		To string `json:"redirect_to"`
	}](c.post("/oauth/consents/"+request, answer), 200).To)
}

func parseURL(t testing.TB, raw string) *url.URL {
	t.Helper()
	u, err := url.Parse(raw)
	must(t, err)
	return u
}

// code has a person allow a request, with any more fields of the answer.
func (a *application) code(person *client, more ...object) string {
	a.t.Helper()
	return person.answerClient(a.ask(), merge(object{"approved": true}, more...)).Query().Get("code")
}

func (a *application) exchange(code string, changes ...parameters) reply {
	a.t.Helper()
	return a.form("/oauth/token", encodeParameters(parameters{
		"grant_type": "authorization_code", "client_id": a.clientID, "code": code, "code_verifier": a.verifier,
		"redirect_uri": a.redirectURI, "resource": a.resource,
	}, changes...))
}

func (a *application) signIn(person *client, more ...object) tokenPair {
	a.t.Helper()
	return as[tokenPair](a.exchange(a.code(person, more...)), 200)
}

func (a *application) refresh(token string, changes ...parameters) reply {
	a.t.Helper()
	return a.form("/oauth/token", encodeParameters(parameters{
		"grant_type": "refresh_token", "client_id": a.clientID, "refresh_token": token, "resource": a.resource,
	}, changes...))
}

func (a *application) bearing(tokens tokenPair) *client {
	return a.with("Authorization", "Bearer "+tokens.Access)
}

// lists asks an agent's endpoint for its tools.
func (a *application) lists(at agent, tokens tokenPair) reply {
	a.t.Helper()
	return a.bearing(tokens).mcp(at, newEra).request("tools/list", object{})
}

// declined checks for an error in OAuth's form.
func (r reply) declined(status int, code string) {
	r.t.Helper()
	refusal := as[map[string]string](r, status)
	if refusal["error"] != code || refusal["error_description"] == "" {
		r.t.Errorf("%s: want the error %s and a description, got %s", r.request, code, r.Body)
	}
}

func (c *client) connectedClients() []connectedClient {
	c.t.Helper()
	return as[list[connectedClient]](c.get("/mcp-clients"), 200).Items
}

// expireAccessTokens lets an hour pass for a person's access tokens. A change of authority then empties the caches.
func (c *client) expireAccessTokens() {
	c.t.Helper()
	c.instance.query(c.t, "UPDATE client_tokens SET expires_at = now() WHERE grant_id IN (SELECT id FROM client_grants WHERE user_id = $1)", c.ID)
	c.key("agents:view")
}

// issuedPairs counts the tokens of a person's grants, rotated ones too.
func (c *client) issuedPairs() int {
	c.t.Helper()
	return len(c.instance.query(c.t, "SELECT '' FROM client_tokens t JOIN client_grants g ON g.id = t.grant_id WHERE g.user_id = $1", c.ID))
}

// endsEverywhere waits for a token to be refused by a process other than the one that ended its grant.
func (a *application) endsEverywhere(at agent, tokens tokenPair) {
	a.t.Helper()
	testkit.Eventually(a.t, "the token to be refused", func() bool { return a.lists(at, tokens).Status == 401 })
}

// callbackServer is the port that a client on a person's machine listens on.
func callbackServer(t testing.TB) (origin string, received <-chan url.Values) {
	queries := make(chan url.Values, 10)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/callback" {
			queries <- r.URL.Query()
		}
		_, _ = io.WriteString(w, "<!doctype html><title>Done</title><p>You can close this page.")
	}))
	t.Cleanup(server.Close)
	return server.URL, queries
}

// metadataDocument publishes a client's metadata on loopback, and returns its id.
func metadataDocument(t testing.TB, metadata object, adjust func(http.ResponseWriter)) (clientID string) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if adjust != nil {
			adjust(w)
		}
		_, _ = io.WriteString(w, encode(merge(object{"client_id": fmt.Sprintf("http://%s/client.json", r.Host), "client_name": "Published"}, metadata)))
	}))
	t.Cleanup(server.Close)
	return server.URL + "/client.json"
}
