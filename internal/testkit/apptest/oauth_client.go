package apptest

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

	"sluice/internal/testkit/assert"
)

// OAuthClient is an MCP client that signs in to Sluice, with its requests written by hand.
type OAuthClient struct {
	*Client
	ClientID, RedirectURI string
	// Resource is left out of requests if it is empty.
	Resource string
	Verifier string
}

// TokenPair is the reply of the token endpoint.
type TokenPair struct {
	Access    string `json:"access_token"`
	Refresh   string `json:"refresh_token"`
	Type      string `json:"token_type"`
	ExpiresIn int    `json:"expires_in"`
	Scope     string
}

// ConnectedClient is an MCP client that a person has allowed.
type ConnectedClient struct {
	ID, Endpoint string
	Name         string `json:"client_name"`
	Scopes       []string
}

// Parameters are those of a query or a form. An empty value leaves its name out.
type Parameters = map[string]string

// EncodeParameters encodes base, with the changes, as a query.
func EncodeParameters(base Parameters, changes ...Parameters) string {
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

// LoopbackCallback is the usual redirect URI of an OAuthClient.
const LoopbackCallback = "http://127.0.0.1:49152/callback"

// AgentScopes are the scopes that an agent's endpoint asks for.
const AgentScopes = "agents:view agents:run accounts:use"

// RegisterClient registers a client for an endpoint. It redirects to the first of the URIs, or else to loopback.
func (s *Instance) RegisterClient(t testing.TB, resource string, redirectURIs ...string) *OAuthClient {
	t.Helper()
	if redirectURIs == nil {
		redirectURIs = []string{LoopbackCallback}
	}
	registered := As[struct {
		ID string `json:"client_id"`
	}](s.Anonymous(t).Send("POST", "/oauth/register", Object{"client_name": "Desk helper", "redirect_uris": redirectURIs}), 201)
	return s.KnownClient(t, registered.ID, resource, redirectURIs[0])
}

// KnownClient is an OAuthClient that has its id already.
func (s *Instance) KnownClient(t testing.TB, clientID, resource, redirectURI string) *OAuthClient {
	return &OAuthClient{Client: s.Anonymous(t), ClientID: clientID, RedirectURI: redirectURI, Resource: resource, Verifier: oauth2.GenerateVerifier()}
}

// AuthorizePath is the path and the query of an authorization request.
func (a *OAuthClient) AuthorizePath(changes ...Parameters) string {
	return "/oauth/authorize?" + EncodeParameters(Parameters{
		"response_type": "code", "client_id": a.ClientID, "redirect_uri": a.RedirectURI, "resource": a.Resource,
		"state":          "some state&more",
		"code_challenge": oauth2.S256ChallengeFromVerifier(a.Verifier), "code_challenge_method": "S256",
	}, changes...)
}

// Authorize sends an authorization request.
func (a *OAuthClient) Authorize(changes ...Parameters) Reply {
	a.T.Helper()
	return a.Page(a.AuthorizePath(changes...))
}

// AskConsent sends an authorization request, and returns the id of the consent that a person is to answer.
func (a *OAuthClient) AskConsent(changes ...Parameters) string {
	a.T.Helper()
	location := a.Authorize(changes...).Want(302).Header.Get("Location")
	request, ok := strings.CutPrefix(location, "/oauth/consent?request=")
	if !ok {
		a.T.Fatalf("the browser is sent to %s, not to the consent page", location)
	}
	return request
}

// AnswerConsent answers a client's request, and returns where the person's browser is sent.
func (c *Client) AnswerConsent(request string, answer Object) *url.URL {
	c.T.Helper()
	return ParseURL(c.T, As[struct {
		To string `json:"redirect_to"`
	}](c.Post("/oauth/consents/"+request, answer), 200).To)
}

// ParseURL ends the test if the URL does not parse.
func ParseURL(t testing.TB, raw string) *url.URL {
	t.Helper()
	u, err := url.Parse(raw)
	assert.NoError(t, err)
	return u
}

// Code has a person allow a request, with any more fields of the answer, and returns the code.
func (a *OAuthClient) Code(person *Client, more ...Object) string {
	a.T.Helper()
	return person.AnswerConsent(a.AskConsent(), Merge(Object{"approved": true}, more...)).Query().Get("code")
}

// Exchange asks for tokens in exchange for a code.
func (a *OAuthClient) Exchange(code string, changes ...Parameters) Reply {
	a.T.Helper()
	return a.PostForm("/oauth/token", EncodeParameters(Parameters{
		"grant_type": "authorization_code", "client_id": a.ClientID, "code": code, "code_verifier": a.Verifier,
		"redirect_uri": a.RedirectURI, "resource": a.Resource,
	}, changes...))
}

// SignIn has a person allow the client, and returns its tokens.
func (a *OAuthClient) SignIn(person *Client, more ...Object) TokenPair {
	a.T.Helper()
	return As[TokenPair](a.Exchange(a.Code(person, more...)), 200)
}

// Refresh spends a refresh token.
func (a *OAuthClient) Refresh(token string, changes ...Parameters) Reply {
	a.T.Helper()
	return a.PostForm("/oauth/token", EncodeParameters(Parameters{
		"grant_type": "refresh_token", "client_id": a.ClientID, "refresh_token": token, "resource": a.Resource,
	}, changes...))
}

// WithToken is a client that sends the access token.
func (a *OAuthClient) WithToken(tokens TokenPair) *Client {
	return a.WithHeader("Authorization", "Bearer "+tokens.Access)
}

// ListTools asks an agent's endpoint for its tools.
func (a *OAuthClient) ListTools(at Agent, tokens TokenPair) Reply {
	a.T.Helper()
	return a.WithToken(tokens).MCP(at, NewEra).Request("tools/list", Object{})
}

// OAuthError checks for an error in OAuth's form.
func (r Reply) OAuthError(status int, code string) {
	r.T.Helper()
	refusal := As[map[string]string](r, status)
	if refusal["error"] != code || refusal["error_description"] == "" {
		r.T.Errorf("%s: want the error %s and a description, got %s", r.Request, code, r.Body)
	}
}

// ConnectedClients lists the MCP clients that this person has allowed.
func (c *Client) ConnectedClients() []ConnectedClient {
	c.T.Helper()
	return As[List[ConnectedClient]](c.Get("/mcp-clients"), 200).Items
}

// ExpireAccessTokens ends a person's access tokens. It then makes a key, which empties the organization's caches.
func (c *Client) ExpireAccessTokens() {
	c.T.Helper()
	c.Instance.Query(c.T, "UPDATE client_tokens SET expires_at = now() WHERE grant_id IN (SELECT id FROM client_grants WHERE user_id = $1)", c.ID)
	c.NewKey("agents:view")
}

// MetadataDocument publishes a client's metadata on loopback, and returns its id.
func MetadataDocument(t testing.TB, metadata Object, adjust func(http.ResponseWriter)) (clientID string) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if adjust != nil {
			adjust(w)
		}
		_, _ = io.WriteString(w,
			Encode(Merge(Object{"client_id": fmt.Sprintf("http://%s/client.json", r.Host), "client_name": "Published"}, metadata)))
	}))
	t.Cleanup(server.Close)
	return server.URL + "/client.json"
}
