package apptest

import (
	"net/http"
	"testing"

	"sluice/internal/testkit/mcpserver"
	"sluice/internal/testkit/oauthserver"
)

// OAuthScene is a scene whose server takes only its provider's tokens.
type OAuthScene struct {
	*Scene
	Provider *oauthserver.Provider
}

// NewProtectedScene sets up an OAuthScene that has a server and a bot, and no connection yet.
func (c *Client) NewProtectedScene(options oauthserver.Options) *OAuthScene {
	c.T.Helper()
	provider := oauthserver.New(c.T, options)
	server := provider.Protect(c.T, mcpserver.Options{Transport: mcpserver.Streamable})
	return &OAuthScene{&Scene{Owner: c, Bot: c.NewKey("agents:view", "agents:run"), Server: server}, provider}
}

// NewOAuthScene sets up an OAuthScene whose connection, notes, is signed in as "first" and bound.
func (c *Client) NewOAuthScene(policy string, options oauthserver.Options, more ...Object) *OAuthScene {
	c.T.Helper()
	s := c.NewProtectedScene(options)
	s.Connection = c.SignInAs("first", s.Provider, OrganizationConnections, Merge(s.NewConnectionFields(), more...))
	s.Agent = c.Publish(Bind(s.Connection, policy))
	// Another instance may have made the first check. This listing keeps the first call here from probing the server.
	c.Get("/agents/" + s.Agent.ID + "/tools").Want(200)
	return s
}

// NewConnectionFields are the fields of a sign-in that creates the connection notes.
func (s *OAuthScene) NewConnectionFields() Object {
	return Object{"name": "notes", "url": s.Server.URL}
}

// SameConnectionFields are the fields of a new sign-in for the scene's connection.
func (s *OAuthScene) SameConnectionFields() Object { return Object{"connection_id": s.Connection.ID} }

// Status is the last status of the scene's connection.
func (s *OAuthScene) Status() string {
	s.Owner.T.Helper()
	return s.Owner.Connection(OrganizationConnections, s.Connection.ID).LastStatus
}

// Refreshes counts the refresh requests that the provider has got.
func (s *OAuthScene) Refreshes() int { return len(s.Provider.Requests(oauthserver.RefreshToken)) }

// Read has the bot make a read, which must end with the status.
func (s *OAuthScene) Read(status string) Call {
	s.Bot.T.Helper()
	c := As[Call](s.Bot.Submit(s.Agent, "notes_read", `{}`), 200)
	if c.Status != status {
		s.Bot.T.Fatalf("the read is %s, want %s: %s", c.Status, status, c.Error)
	}
	return c
}

// LastCaller names the person whose token came with the server's latest call.
func (s *OAuthScene) LastCaller() (person string) {
	for _, r := range s.Server.Requests() {
		if r.Method == "tools/call" {
			person = s.Provider.Whose(r.HTTP.Header.Get("Authorization"))
		}
	}
	return person
}

// AddWikiService adds the scene's server to the catalog as wiki, and publishes an agent that binds
// each person's own account on it.
func (s *OAuthScene) AddWikiService(t testing.TB, policy string, more ...Object) {
	t.Helper()
	s.Owner.Post("/mcp-catalog", Object{"key": "wiki", "name": "Wiki", "url": s.Server.URL, "auth": "oauth"}).Want(201)
	s.Agent = s.Owner.Publish(BindPersonal("wiki", policy, more...))
}

// AnswerRefreshes has the provider give each refresh to the handler. With nil, the provider answers as usual again.
func (s *OAuthScene) AnswerRefreshes(handler http.HandlerFunc) {
	s.Provider.Change(func(o *oauthserver.Options) {
		o.Intercept = func(w http.ResponseWriter, kind oauthserver.Kind, r *http.Request) bool {
			if handler == nil || kind != oauthserver.RefreshToken {
				return false
			}
			handler(w, r)
			return true
		}
	})
}

// RepairProvider has the provider work again, and ends the pause before Sluice's next try.
func (s *OAuthScene) RepairProvider() {
	s.AnswerRefreshes(nil)
	s.Owner.Instance.Query(s.Owner.T, "UPDATE grants SET retry_at = now() WHERE connection_id = $1", s.Connection.ID)
}

// WithStatus is a handler that answers with only a status.
func WithStatus(status int) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(status) }
}

// NewWikiScene sets up an OAuthScene whose agent binds each person's own account on the service wiki.
func NewWikiScene(t *testing.T, policy string, more ...Object) *OAuthScene {
	t.Helper()
	s := Shared(t).NewOrganization(t).NewProtectedScene(oauthserver.Options{})
	s.AddWikiService(t, policy, more...)
	return s
}

// Wiki is the field of a sign-in to the service wiki.
var Wiki = Object{"catalog_key": "wiki"}

// NewWikiChat is NewWikiScene with a model that asks for the person's wiki, and then writes to it.
func NewWikiChat(t *testing.T) (*OAuthScene, *Model) {
	t.Helper()
	s := NewWikiScene(t, "writes")
	model := s.Owner.NewModel("anthropic",
		Play(UseTools("connect_account", `{"service":"wiki"}`), UseTools("wiki_write", `{"text":"Hello"}`)))
	s.Owner.Republish(s.Agent, model.Spec(BindPersonal("wiki", "writes"))).Want(200)
	return s, model
}
