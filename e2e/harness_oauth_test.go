package e2e

import (
	"net/url"
	"strings"
	"testing"

	"sluice/internal/testkit"
	"sluice/internal/testkit/mcpserver"
	"sluice/internal/testkit/oauthserver"
)

// The two sides, as the start of their routes.
const (
	organization = "/mcp-connections"
	mine         = "/me/mcp-connections"
)

type (
	signIn struct {
		ID               string
		ConnectionID     string `json:"connection_id"`
		AuthorizationURL string `json:"authorization_url"`
	}
	signInOutcome struct{ Status, Error string }
)

func (c *client) startSignIn(side string, fields object) signIn {
	c.t.Helper()
	return as[signIn](c.post(side+"/oauth/start", fields), 200)
}

// comeBack opens a callback URL as this person's browser would.
func (c *client) comeBack(callbackURL string) reply {
	c.t.Helper()
	callback, err := url.Parse(callbackURL)
	must(c.t, err)
	return c.page(callback.RequestURI())
}

// finishSignIn comes back from the provider, and follows Sluice to the outcome.
func (c *client) finishSignIn(callbackURL string) signInOutcome {
	c.t.Helper()
	location := c.comeBack(callbackURL).want(303).Header.Get("Location")
	id, ok := strings.CutPrefix(location, "/mcp-servers?sign_in=")
	if !ok {
		c.t.Fatalf("the callback led to %s", location)
	}
	var outcome signInOutcome
	testkit.Eventually(c.t, "the sign-in to end", func() bool {
		outcome = as[signInOutcome](c.get("/sign-ins/"+id), 200)
		return outcome.Status != "exchanging" && outcome.Status != "checking"
	})
	return outcome
}

// signInAs goes through a whole sign-in, which must succeed.
func (c *client) signInAs(person string, at *oauthserver.Provider, side string, fields object) connection {
	c.t.Helper()
	started := c.startSignIn(side, fields)
	equal(c.t, "the sign-in", c.finishSignIn(at.Consent(c.t, started.AuthorizationURL, person)), signInOutcome{Status: "succeeded"})
	return c.connection(side, started.ConnectionID)
}

func (c *client) connection(side, id string) connection {
	c.t.Helper()
	return as[connection](c.get(side+"/"+id), 200)
}

// oauthScene is a scene whose server takes only its provider's tokens.
type oauthScene struct {
	*scene
	provider *oauthserver.Provider
}

// protectedScene has a server and a bot, and no connection yet.
func (c *client) protectedScene(options oauthserver.Options) *oauthScene {
	c.t.Helper()
	provider := oauthserver.New(c.t, options)
	server := provider.Protect(c.t, mcpserver.Options{Transport: mcpserver.Streamable})
	return &oauthScene{&scene{owner: c, bot: c.key("agents:view", "agents:run"), server: server}, provider}
}

// oauthScene signs the connection notes in as "first", and binds it.
func (c *client) oauthScene(policy string, options oauthserver.Options, more ...object) *oauthScene {
	c.t.Helper()
	s := c.protectedScene(options)
	s.connection = c.signInAs("first", s.provider, organization, merge(s.details(), more...))
	s.agent = c.publish(bind(s.connection, policy))
	// Another process may have made the first check. After this, a call here is a call and no probe.
	c.get("/agents/" + s.agent.ID + "/tools").want(200)
	return s
}

func (s *oauthScene) details() object { return object{"name": "notes", "url": s.server.URL} }

func (s *oauthScene) again() object { return object{"connection_id": s.connection.ID} }

func (s *oauthScene) status() string {
	s.owner.t.Helper()
	return s.owner.connection(organization, s.connection.ID).LastStatus
}

func (s *oauthScene) refreshes() int { return len(s.provider.Requests(oauthserver.RefreshToken)) }

// lookUp has the bot make a read, which must end with the status.
func (s *oauthScene) lookUp(status string) call {
	s.bot.t.Helper()
	c := as[call](s.bot.submit(s.agent, "notes_read", `{}`), 200)
	if c.Status != status {
		s.bot.t.Fatalf("the read is %s, want %s: %s", c.Status, status, c.Error)
	}
	return c
}

// lastCaller is whose token came with the server's latest call.
func (s *oauthScene) lastCaller() (person string) {
	for _, r := range s.server.Requests() {
		if r.Method == "tools/call" {
			person = s.provider.Whose(r.HTTP.Header.Get("Authorization"))
		}
	}
	return person
}

// service adds the scene's server to the catalog as wiki, and publishes an agent that binds each person's own.
func (s *oauthScene) service(t testing.TB, policy string, more ...object) {
	t.Helper()
	s.owner.post("/mcp-catalog", object{"key": "wiki", "name": "Wiki", "url": s.server.URL, "auth": "oauth"}).want(201)
	s.agent = s.owner.publish(bindOwn("wiki", policy, more...))
}

func bindOwn(service, policy string, more ...object) object {
	return merge(object{"account": "personal", "catalog_key": service, "approval": policy}, more...)
}
