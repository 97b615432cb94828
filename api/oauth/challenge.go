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

// challenge adds a WWW-Authenticate header to each 401 and 403 of an MCP endpoint, whichever handler writes it. The
// header tells the client where to sign in.
func (s *server) challenge(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		r, w := c.Request(), c.Response()
		if strings.HasPrefix(r.URL.Path, oauthserver.PlatformPath) {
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
	endpoint, isKnown := oauthserver.EndpointAt(path)
	if !isKnown && !strings.HasPrefix(path, oauthserver.PlatformPath+"/") {
		return
	}

	var errorParameter string
	if w.Status == http.StatusForbidden {
		// Signing in again helps only a client whose OAuth token lacks a scope.
		actor, _ := s.Auth.Bearer(r)
		lacksScope := len(endpoint.Needs) > 0 && !slices.ContainsFunc(endpoint.Needs, actor.Can)
		if actor.Kind != op.OAuth || !lacksScope {
			return
		}
		errorParameter = `, error="insufficient_scope"`
	} else if authn.HasBearer(r) {
		errorParameter = `, error="invalid_token"`
	}

	if !isKnown {
		path = oauthserver.PlatformPath
		endpoint, _ = oauthserver.EndpointAt(path)
	}
	metadataURL := s.Access.Origin(r.Host) + resourceMetadataPath + path
	scope := strings.Join(oauthserver.ScopeNames(endpoint.Scopes), " ")
	w.Header().Set("WWW-Authenticate",
		fmt.Sprintf(`Bearer realm="sluice", resource_metadata=%q, scope=%q%s`, metadataURL, scope, errorParameter))
}
