package apptest

import (
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"testing"

	"sluice/internal/testkit/assert"
	"sluice/internal/testkit/mcpserver"
)

// The secrets in the URL of a KeyedScene.
const (
	// PathKey is short, so that nothing about its form gives it away.
	PathKey  = "mK7qX2z"
	QueryKey = "marker-query-90be"
	// KeyedPath is what follows the host in a URL with both keys, and MaskedPath is how Sluice masks that.
	KeyedPath  = "/" + PathKey + "/mcp?api_key=" + QueryKey
	MaskedPath = "/***/mcp?api_key=***"
)

// Forwarding passes requests to the origin of one of the test's servers, without a prefix of their path.
func Forwarding(t testing.TB, prefix, server string) http.Handler {
	target, err := url.Parse(server)
	assert.NoError(t, err)
	target.Path = ""
	return http.StripPrefix(prefix,
		&httputil.ReverseProxy{Rewrite: func(r *httputil.ProxyRequest) { r.SetURL(target) }, Transport: Transport})
}

// BehindKey returns an origin at which a server answers only below PathKey.
func BehindKey(t testing.TB, server string) (origin string) {
	front := httptest.NewServer(Forwarding(t, "/"+PathKey, server))
	t.Cleanup(front.Close)
	return front.URL
}

// KeyedScene is a scene whose connection the owner made with a key in its URL.
func (c *Client) KeyedScene(options mcpserver.Options) (s *Scene, origin string) {
	c.T.Helper()
	s = c.NewScene("none", options)
	origin = BehindKey(c.T, s.Server.URL)
	s.Connection = s.ChangeConnection(Object{"url": origin + KeyedPath, "auth_token": options.Token, "headers": options.Headers})
	assert.Equal(c.T, "the status behind the key", s.Connection.LastStatus, "ok")
	return s, origin
}
