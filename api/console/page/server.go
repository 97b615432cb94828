package page

import (
	"log/slog"
	"net/url"

	"github.com/labstack/echo/v4"

	"sluice/api/authn"
	"sluice/api/console/ui"
	"sluice/internal/core/op"
)

// Config is what the console depends on.
type Config struct {
	Pipeline  *op.Pipeline
	Auth      *authn.Authenticator
	PublicURL *url.URL
	Log       *slog.Logger
	// PasswordSignIn and SingleSignOn are the ways of signing in to offer.
	PasswordSignIn, SingleSignOn bool
}

// Server turns routes into Echo handlers.
type Server struct {
	config Config
	areas  []Area
}

// NewServer returns a server whose pages show the navigation of the given areas.
func NewServer(config Config, areas []Area) *Server {
	return &Server{config: config, areas: areas}
}

// Serve runs a route's handler, and shows any error that it returns as a page.
func (s *Server) Serve(route Route) echo.HandlerFunc {
	return func(e echo.Context) error {
		r := &Request{Config: s.config, Echo: e, Posted: &ui.Form{}, areas: s.areas}
		err := r.begin(route)
		if err == nil {
			err = route.Handler(r)
		}
		if err != nil && !e.Response().Committed {
			return showError(r, r.Pipeline.Explain(r.Ctx, "console "+e.Path(), err))
		}
		return nil
	}
}
