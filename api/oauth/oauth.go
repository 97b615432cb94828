// Package oauth is the HTTP face of Sluice's authorization server, through which MCP clients sign in. Its requests and
// errors have the forms that the OAuth RFCs fix, so they are not operations.
package oauth

import (
	"errors"
	"net/http"

	"github.com/labstack/echo/v4"

	"sluice/api/authn"
	"sluice/api/wire"
	"sluice/internal/core/fault"
	"sluice/internal/core/op"
	"sluice/internal/core/retryafter"
	"sluice/internal/gateway/oauthserver"
)

const (
	authorizePath = "/oauth/authorize"
	tokenPath     = "/oauth/token" //nolint:gosec // It is a path.
	registerPath  = "/oauth/register"
	revokePath    = "/oauth/revoke"

	serverMetadataPath   = "/.well-known/oauth-authorization-server"
	resourceMetadataPath = "/.well-known/oauth-protected-resource"
)

// Config holds what the endpoints stand on.
type Config struct {
	Pipeline *op.Pipeline
	Auth     *authn.Authenticator
	Access   *oauthserver.Service
	// ShowError answers a browser with a page.
	ShowError func(echo.Context, error) error
}

type server struct{ Config }

// Mount adds the endpoints, and the challenge that leads a client from an MCP endpoint to them. Those that programs
// call read no cookie, so a page of any origin may call them too.
func Mount(e *echo.Echo, origins *http.CrossOriginProtection, cfg Config) {
	s := &server{cfg}
	e.Use(s.challenge)
	e.GET(authorizePath, s.authorize)
	for _, r := range []struct {
		method, path string
		rate         op.RateClass
		handle       echo.HandlerFunc
	}{
		{http.MethodGet, serverMetadataPath, op.Operations, s.describeServer},
		{http.MethodGet, resourceMetadataPath, op.Operations, s.describeResource},
		{http.MethodGet, resourceMetadataPath + "/*", op.Operations, s.describeResource},
		{http.MethodPost, registerPath, op.Registrations, s.register},
		{http.MethodPost, tokenPath, op.Operations, s.token},
		{http.MethodPost, revokePath, op.Operations, s.revoke},
	} {
		e.Add(r.method, r.path, s.serve(r.rate, r.handle), allowAnyOrigin)
		e.OPTIONS(r.path, func(c echo.Context) error { return c.NoContent(http.StatusNoContent) }, allowAnyOrigin)
		if r.method == http.MethodPost {
			origins.AddInsecureBypassPattern(r.method + " " + r.path)
		}
	}
}

func allowAnyOrigin(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		header := c.Response().Header()
		header.Set("Access-Control-Allow-Origin", "*")
		header.Set("Access-Control-Allow-Headers", "Authorization, *")
		header.Set("Access-Control-Expose-Headers", "Retry-After")
		return next(c)
	}
}

// admit spends the allowance of the request's address.
func (s *server) admit(c echo.Context, rate op.RateClass) error {
	return s.Pipeline.Admit(c.Request().Context(), op.Spec{Access: op.Anyone, Rate: rate}, s.Auth.Stranger(c.Request()))
}

func (s *server) serve(rate op.RateClass, handle echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		err := s.admit(c, rate)
		if err == nil {
			err = handle(c)
		}
		if err == nil {
			return nil
		}
		status, refusal := s.explain(c, err)
		return wire.JSON(c.Response(), status, refusal)
	}
}

// explain never gives invalid_grant for a fault of Sluice's own, since a client throws its tokens away on that.
func (s *server) explain(c echo.Context, err error) (status int, refusal *oauthserver.Error) {
	if refusal, ok := errors.AsType[*oauthserver.Error](err); ok {
		if refusal.Code == oauthserver.InvalidClient {
			c.Response().Header().Set("WWW-Authenticate", `Basic realm="sluice"`)
			return http.StatusUnauthorized, refusal
		}
		return http.StatusBadRequest, refusal
	}
	cause, code := s.Pipeline.Explain(c.Request().Context(), c.Path(), err), oauthserver.InvalidRequest
	switch cause.Code {
	case fault.RateLimited, fault.Unavailable:
		code = oauthserver.TemporarilyUnavailable
	case fault.Internal:
		code = oauthserver.ServerError
	}
	retryafter.Set(c.Response().Header(), cause.RetryAfter)
	return cause.Code.Status(), oauthserver.Refuse(code, "%s", cause.Message)
}
