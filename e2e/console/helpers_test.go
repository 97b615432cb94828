package console

import (
	"io"
	"net/http"
	"net/http/httptest"
	"net/url"
	"testing"

	"sluice/internal/testkit/apptest"
)

// issuedPairs counts the tokens of a person's grants, rotated ones too.
func issuedPairs(c *apptest.Client) int {
	c.T.Helper()
	return len(c.Instance.Query(c.T, "SELECT '' FROM client_tokens t JOIN client_grants g ON g.id = t.grant_id WHERE g.user_id = $1", c.ID))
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
