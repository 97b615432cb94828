package oauth

import (
	"fmt"
	"net/http"
	"slices"
	"strings"

	"github.com/labstack/echo/v4"

	"sluice/api/authn"
	"sluice/internal/core/op"
	"sluice/internal/gateway/oauthserver"
)

// challenge tells a client that an MCP endpoint turns away where to sign in, whichever handler writes the refusal.
func (s *server) challenge(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		if r, w := c.Request(), c.Response(); strings.HasPrefix(r.URL.Path, oauthserver.PlatformPath) {
			w.Before(func() {
				if w.Status == http.StatusUnauthorized || w.Status == http.StatusForbidden {
					s.setChallenge(w, r)
				}
			})
		}
		return next(c)
	}
}

func (s *server) setChallenge(w *echo.Response, r *http.Request) {
	path := r.URL.EscapedPath()
	endpoint, known := oauthserver.EndpointAt(path)
	var problem string
	switch {
	case !known && !strings.HasPrefix(path, oauthserver.PlatformPath+"/"):
		return
	case w.Status == http.StatusForbidden:
		// Only signing in again could help, and only a token that is short of scope.
		if actor, _ := s.Auth.Bearer(r); actor.Kind != op.OAuth || len(endpoint.Needs) == 0 || slices.ContainsFunc(endpoint.Needs, actor.Can) {
			return
		}
		problem = `, error="insufficient_scope"`
	case authn.HasBearer(r):
		problem = `, error="invalid_token"`
	}
	if !known {
		path = oauthserver.PlatformPath
		endpoint, _ = oauthserver.EndpointAt(path)
	}
	w.Header().Set("WWW-Authenticate", fmt.Sprintf(`Bearer realm="sluice", resource_metadata=%q, scope=%q%s`,
		s.Access.Origin(r.Host)+resourceMetadataPath+path, strings.Join(oauthserver.ScopeNames(endpoint.Scopes), " "), problem))
}
