// Package console serves the pages that people use. It is an adapter: a page reads and changes things only through
// operations, which validate, authorize and audit, and it shows what they answer.
package console

import (
	"log/slog"
	"net/http"
	"net/url"
	"slices"

	"github.com/labstack/echo/v4"

	"sluice/api/authn"
	"sluice/api/console/assets"
	"sluice/internal/automation/routine"
	"sluice/internal/core/op"
	"sluice/internal/servers/connection"
)

const contentSecurityPolicy = "default-src 'none'; script-src 'self'; style-src 'self'; font-src 'self'; img-src 'self'; " +
	"connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"

// Config is what the console stands on.
type Config struct {
	Pipeline  *op.Pipeline
	Auth      *authn.Authenticator
	PublicURL *url.URL
	Log       *slog.Logger
	// PasswordSignIn and SingleSignOn are the ways in to offer.
	PasswordSignIn, SingleSignOn bool
}

// Console is the set of pages.
type Console struct {
	config Config
}

// New returns a console that is ready to be mounted.
func New(config Config) (*Console, error) {
	return &Console{config: config}, nil
}

// Mount adds the pages, and answers every address that nothing else claims.
func (c *Console) Mount(e *echo.Echo) {
	e.GET(assets.Prefix+"*", echo.WrapHandler(http.HandlerFunc(assets.Serve)), protect)
	for _, r := range publicRoutes {
		e.Match(r.methods, r.path, c.serve(r.handle), protect)
	}
	for _, r := range slices.Concat(
		memberRoutes, connectionRoutes(connection.Shared), connectionRoutes(connection.Personal), routineRoutes(routine.Routines), routineRoutes(routine.Watches),
		researchRoutes, knowledgeRoutes(),
	) {
		e.Match(r.methods, r.path, c.serve(signedIn(r.handle)), protect)
	}
	e.RouteNotFound("/*", c.serve(notFound), protect)
}

// ShowError answers with the page for an error, on behalf of a route that is not the console's.
func (c *Console) ShowError(e echo.Context, err error) error {
	return protect(c.serve(func(*visit) error { return err }))(e)
}

func protect(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		header := c.Response().Header()
		header.Set("Content-Security-Policy", contentSecurityPolicy)
		// Links carry tokens in their query. Under no-referrer, browsers would send forms with "Origin: null".
		header.Set("Referrer-Policy", "same-origin")
		header.Set("X-Content-Type-Options", "nosniff")
		header.Set("Cache-Control", "no-store")
		return next(c)
	}
}
