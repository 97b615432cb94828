package page

import (
	"bytes"
	"context"
	"errors"
	"net/http"
	"net/url"
	"sync/atomic"

	"github.com/a-h/templ"
	"github.com/google/uuid"
	"github.com/labstack/echo/v4"

	"sluice/api/console/text"
	"sluice/api/console/ui"
	"sluice/api/wire"
	"sluice/internal/core/fault"
	"sluice/internal/core/op"
	"sluice/internal/core/retryafter"
)

const MaxFormBytes = 1 << 20

// Handler answers a visit. An error that it returns is shown as a page.
type Handler func(*Request) error

// Request is one request to the console.
type Request struct {
	Config
	Ctx   context.Context
	Echo  echo.Context
	Actor op.Actor
	// Posted is the form that came with the request. It is empty for a GET.
	Posted *ui.Form
	// Redrawn is set once the page has taken the posted form, to show it again with its refusal.
	Redrawn bool
	// operations counts the operations that the visit has run.
	operations atomic.Int32
	areas      []Area
}

// begin learns who is visiting and in which language, and reads what they posted.
func (r *Request) begin(route Route) (err error) {
	raw := r.Echo.Request()
	r.Actor, err = r.Auth.Actor(raw)
	r.Ctx = text.For(raw.Context(), r.Actor.Language, raw.Header.Get("Accept-Language"))
	if err != nil {
		return err
	}
	if r.Actor.Kind != op.Person {
		// The console is for people. A key is nobody here.
		r.Actor = op.Actor{Address: r.Actor.Address}
	}
	if raw.Method != http.MethodPost {
		return nil
	}
	raw.Body = http.MaxBytesReader(r.Echo.Response().Writer, raw.Body, route.formLimit(r.Actor))
	err = raw.ParseForm()
	_, tooLarge := errors.AsType[*http.MaxBytesError](err)
	switch {
	case tooLarge && r.Actor.Kind != op.Person:
		// The form counts as empty, so that a person whose session has ended is still led to sign in.
	case tooLarge:
		return fault.New(fault.TooLarge, "error.form_too_large")
	case err != nil:
		return r.UnreadableForm(err)
	}
	r.Posted.Values = raw.PostForm
	return nil
}

// UnreadableForm explains an error of reading what was posted.
func (r *Request) UnreadableForm(err error) *fault.Error {
	if refusal := wire.NoRoom(err); refusal != nil {
		return refusal
	}
	return fault.New(fault.InvalidInput, "error.form_unreadable")
}

// SignedIn sends a stranger to sign in, and from there back to the page that they were on.
func SignedIn(handle Handler) Handler {
	return func(r *Request) error {
		if r.Actor.Kind == op.Person {
			return handle(r)
		}
		page := r.Echo.Request().URL
		if from, err := url.Parse(r.Echo.Request().Referer()); err == nil && r.IsPost() {
			page = from
		}
		return r.Redirect(signInURL(page.RequestURI()))
	}
}

// Invoke runs an operation as the visitor, and keeps the session if the operation starts or ends one.
func Invoke[In, Out any](r *Request, o op.Operation[In, Out], in In) (Out, error) {
	r.operations.Add(1)
	out, err := op.Invoke(r.Ctx, r.Pipeline, o, r.Actor, in)
	if err == nil {
		r.Auth.Remember(r.Echo.Response(), out)
	}
	return out, err
}

// Admit refuses a page that is only a form to those whom the form's operation would refuse.
func Admit[In, Out any](r *Request, o op.Operation[In, Out]) error {
	return r.Pipeline.Admit(r.Ctx, op.Spec(o), r.Actor)
}

// Refused answers a form that an operation turned down, by showing its page again.
func (r *Request) Refused(err error, show Handler) error {
	r.Posted.Refusal = r.Pipeline.Explain(r.Ctx, "console "+r.Echo.Path(), err)
	return show(r)
}

// Form is the form that posts to action: as it came back if it was just refused, and else with its initial values.
func (r *Request) Form(action string, initial url.Values) *ui.Form {
	if r.IsPost() && r.Echo.Request().URL.EscapedPath() == action {
		r.Redrawn = true
		return r.Posted
	}
	return &ui.Form{Values: initial}
}

// Query is the address's, to be read as a form is.
func (r *Request) Query() *ui.Form { return &ui.Form{Values: r.Echo.QueryParams()} }

func (r *Request) IsPost() bool { return r.Echo.Request().Method == http.MethodPost }

// ID is the id in the path. A malformed one is uuid.Nil, which no operation finds.
func (r *Request) ID() uuid.UUID { return ParseID(r.Echo.Param("id")) }

func ParseID(id string) uuid.UUID {
	parsed, err := uuid.Parse(id)
	if err != nil {
		return uuid.Nil
	}
	return parsed
}

func (r *Request) Cookie(name string) string {
	if cookie, err := r.Echo.Cookie(name); err == nil {
		return cookie.Value
	}
	return ""
}

// Redirect sets Location as it is: http.Redirect would clean the path, after localPath has judged it.
func (r *Request) Redirect(path string) error {
	r.Echo.Response().Header().Set("Location", path)
	return r.Echo.NoContent(http.StatusSeeOther)
}

// Render draws all of a page before it sends any, so that a failure can still be answered with a page of its own.
func (r *Request) Render(page templ.Component) error {
	var html bytes.Buffer
	if err := page.Render(r.Ctx, &html); err != nil {
		return err
	}
	status := http.StatusOK
	if refusal := r.Posted.Refusal; refusal != nil {
		status = refusal.Code.Status()
		retryafter.Set(r.Echo.Response().Header(), refusal.RetryAfter)
	}
	if status == http.StatusOK && r.isLive() {
		return r.sendLive(html.Bytes())
	}
	return r.Echo.HTMLBlob(status, html.Bytes())
}

// ContentSecurityPolicy lets a page load only Sluice's own files, and post only to Sluice.
const ContentSecurityPolicy = "default-src 'none'; script-src 'self'; style-src 'self'; font-src 'self'; img-src 'self'; " +
	"connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"

// Back returns to the page that a form was on, or goes to another.
func (r *Request) Back(otherwise string) error {
	if page := r.Echo.QueryParam("back"); page != "" {
		return r.Redirect(LocalPath(page))
	}
	return r.Redirect(otherwise)
}
