package apptest

import (
	"net/url"
	"strings"
	"testing"

	"sluice/internal/testkit"
	"sluice/internal/testkit/assert"
	"sluice/internal/testkit/oauthserver"
)

// SignIn is a sign-in to a server that has been started.
type SignIn struct {
	ID               string
	ConnectionID     string `json:"connection_id"`
	AuthorizationURL string `json:"authorization_url"`
}

// SignInOutcome is how a sign-in ended.
type SignInOutcome struct{ Status, Error string }

// StartSignIn starts a sign-in. The side is OrganizationConnections or PersonalConnections.
func (c *Client) StartSignIn(side string, fields Object) SignIn {
	c.T.Helper()
	return As[SignIn](c.Post(side+"/oauth/start", fields), 200)
}

// OpenCallback opens a callback URL as this person's browser would.
func (c *Client) OpenCallback(callbackURL string) Reply {
	c.T.Helper()
	callback, err := url.Parse(callbackURL)
	assert.NoError(c.T, err)
	return c.Page(callback.RequestURI())
}

// FinishSignIn comes back from the provider, and follows Sluice to the outcome.
func (c *Client) FinishSignIn(callbackURL string) SignInOutcome {
	c.T.Helper()
	location := c.OpenCallback(callbackURL).Want(303).Header.Get("Location")
	id, ok := strings.CutPrefix(location, "/mcp-servers?sign_in=")
	if !ok {
		c.T.Fatalf("the callback led to %s", location)
	}
	var outcome SignInOutcome
	testkit.Eventually(c.T, "the sign-in to end", func() bool {
		outcome = As[SignInOutcome](c.Get("/sign-ins/"+id), 200)
		return outcome.Status != "exchanging" && outcome.Status != "checking"
	})
	return outcome
}

// SignInAs goes through a whole sign-in, which must succeed.
func (c *Client) SignInAs(person string, at *oauthserver.Provider, side string, fields Object) Connection {
	c.T.Helper()
	started := c.StartSignIn(side, fields)
	assert.Equal(c.T, "the sign-in", c.FinishSignIn(at.Consent(c.T, started.AuthorizationURL, person)),
		SignInOutcome{Status: "succeeded"})
	return c.Connection(side, started.ConnectionID)
}

// AgeToken makes a connection's token due for renewal in every instance. The column is NearExpiry or PastExpiry.
func (s *Instance) AgeToken(t testing.TB, of Connection, column string) {
	t.Helper()
	s.Query(t, "UPDATE grants SET renew_at = now(), "+column+" WHERE connection_id = $1", of.ID)
	s.Query(t, `INSERT INTO authority_changes
		SELECT coalesce(owner_id, organization_id), pg_current_xact_id() FROM connections WHERE id = $1
		ON CONFLICT (subject) DO UPDATE SET transaction_id = excluded.transaction_id`, of.ID)
}

// How old AgeToken makes a token: still usable, or not.
const (
	NearExpiry = "version = version"
	PastExpiry = "use_until = now()"
)
