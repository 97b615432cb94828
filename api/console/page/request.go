package page

import (
	"context"
	"net/http"
	"sync/atomic"

	"github.com/google/uuid"
	"github.com/labstack/echo/v4"

	"sluice/api/console/text"
	"sluice/api/console/ui"
	"sluice/internal/core/op"
)

// Handler answers a request. An error that it returns is shown as a page.
type Handler func(*Request) error

// Request is one request to the console.
type Request struct {
	Config
	// Ctx carries the reader's language.
	Ctx  context.Context
	Echo echo.Context
	// Actor is the person who is signed in, or an anonymous actor.
	Actor op.Actor
	// Posted is the form that came with the request. It is empty for a GET.
	Posted *ui.Form
	// Redrawn is set once the page has taken the posted form, to show it again with its refusal.
	Redrawn bool

	areas []Area
	// operations counts the operations that the request has run.
	operations atomic.Int32
}

// begin finds out who sent the request and in which language to answer, and reads the posted form.
func (r *Request) begin(route Route) error {
	raw := r.Echo.Request()
	actor, err := r.Auth.Actor(raw)
	r.Actor = actor
	// The page for an error needs the language too.
	r.Ctx = text.For(raw.Context(), actor.Language, raw.Header.Get("Accept-Language"))
	if err != nil {
		return err
	}
	if !r.IsSignedIn() {
		// The console is for people, so an API key or an OAuth token counts as anonymous.
		r.Actor = op.Actor{Address: actor.Address}
	}
	if !r.IsPost() {
		return nil
	}
	return r.readForm(route.formLimit(r.Actor))
}

// Query is the query string, to be read with a form's methods.
func (r *Request) Query() *ui.Form { return &ui.Form{Values: r.Echo.QueryParams()} }

// IsPost reports whether the request carries a form.
func (r *Request) IsPost() bool { return r.Echo.Request().Method == http.MethodPost }

// ID is the route's :id parameter, or uuid.Nil if that is malformed.
func (r *Request) ID() uuid.UUID { return ParseID(r.Echo.Param("id")) }

// ParseID reads an id from a path, a query or a form. A malformed id is uuid.Nil, which no operation finds.
func ParseID(id string) uuid.UUID {
	parsed, err := uuid.Parse(id)
	if err != nil {
		return uuid.Nil
	}
	return parsed
}

// Cookie is the value of a cookie, or empty.
func (r *Request) Cookie(name string) string {
	if cookie, err := r.Echo.Cookie(name); err == nil {
		return cookie.Value
	}
	return ""
}

// IsSignedIn reports whether the request comes from a person with a session.
func (r *Request) IsSignedIn() bool { return r.Actor.Kind == op.Person }
