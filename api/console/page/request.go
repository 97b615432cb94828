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
func (v *Request) begin(route Route) (err error) {
	r := v.Echo.Request()
	v.Actor, err = v.Auth.Actor(r)
	v.Ctx = text.For(r.Context(), v.Actor.Language, r.Header.Get("Accept-Language"))
	if err != nil {
		return err
	}
	if v.Actor.Kind != op.Person {
		// The console is for people. A key is nobody here.
		v.Actor = op.Actor{Address: v.Actor.Address}
	}
	if r.Method != http.MethodPost {
		return nil
	}
	r.Body = http.MaxBytesReader(v.Echo.Response().Writer, r.Body, route.formLimit(v.Actor))
	err = r.ParseForm()
	_, tooLarge := errors.AsType[*http.MaxBytesError](err)
	switch {
	case tooLarge && v.Actor.Kind != op.Person:
		// The form counts as empty, so that a person whose session has ended is still led to sign in.
	case tooLarge:
		return fault.New(fault.TooLarge, "%s", text.T(v.Ctx, "error.form_too_large"))
	case err != nil:
		return v.UnreadableForm(err)
	}
	v.Posted.Values = r.PostForm
	return nil
}

// UnreadableForm explains an error of reading what was posted.
func (v *Request) UnreadableForm(err error) *fault.Error {
	if refusal := wire.NoRoom(err); refusal != nil {
		return refusal
	}
	return fault.New(fault.InvalidInput, "%s", text.T(v.Ctx, "error.form_unreadable"))
}

// SignedIn sends a stranger to sign in, and from there back to the page that they were on.
func SignedIn(handle Handler) Handler {
	return func(v *Request) error {
		if v.Actor.Kind == op.Person {
			return handle(v)
		}
		page := v.Echo.Request().URL
		if from, err := url.Parse(v.Echo.Request().Referer()); err == nil && v.IsPost() {
			page = from
		}
		return v.Redirect(signInURL(page.RequestURI()))
	}
}

// Invoke runs an operation as the visitor, and keeps the session if the operation starts or ends one.
func Invoke[In, Out any](v *Request, o op.Operation[In, Out], in In) (Out, error) {
	v.operations.Add(1)
	out, err := op.Invoke(v.Ctx, v.Pipeline, o, v.Actor, in)
	if err == nil {
		v.Auth.Remember(v.Echo.Response(), out)
	}
	return out, err
}

// Admit refuses a page that is only a form to those whom the form's operation would refuse.
func Admit[In, Out any](v *Request, o op.Operation[In, Out]) error {
	return v.Pipeline.Admit(v.Ctx, op.Spec(o), v.Actor)
}

// Refused answers a form that an operation turned down, by showing its page again.
func (v *Request) Refused(err error, show Handler) error {
	v.Posted.Refusal = v.Pipeline.Explain(v.Ctx, "console "+v.Echo.Path(), err)
	return show(v)
}

// Form is the form that posts to action: as it came back if it was just refused, and else with its initial values.
func (v *Request) Form(action string, initial url.Values) *ui.Form {
	if v.IsPost() && v.Echo.Request().URL.EscapedPath() == action {
		v.Redrawn = true
		return v.Posted
	}
	return &ui.Form{Values: initial}
}

// Query is the address's, to be read as a form is.
func (v *Request) Query() *ui.Form { return &ui.Form{Values: v.Echo.QueryParams()} }

func (v *Request) IsPost() bool { return v.Echo.Request().Method == http.MethodPost }

// ID is the id in the path. A malformed one is uuid.Nil, which no operation finds.
func (v *Request) ID() uuid.UUID { return ParseID(v.Echo.Param("id")) }

func ParseID(id string) uuid.UUID {
	parsed, err := uuid.Parse(id)
	if err != nil {
		return uuid.Nil
	}
	return parsed
}

func (v *Request) Cookie(name string) string {
	if cookie, err := v.Echo.Cookie(name); err == nil {
		return cookie.Value
	}
	return ""
}

// Redirect sets Location as it is: http.Redirect would clean the path, after localPath has judged it.
func (v *Request) Redirect(path string) error {
	v.Echo.Response().Header().Set("Location", path)
	return v.Echo.NoContent(http.StatusSeeOther)
}

// Render draws all of a page before it sends any, so that a failure can still be answered with a page of its own.
func (v *Request) Render(page templ.Component) error {
	var html bytes.Buffer
	if err := page.Render(v.Ctx, &html); err != nil {
		return err
	}
	status := http.StatusOK
	if refusal := v.Posted.Refusal; refusal != nil {
		status = refusal.Code.Status()
		retryafter.Set(v.Echo.Response().Header(), refusal.RetryAfter)
	}
	if status == http.StatusOK && v.isLive() {
		return v.sendLive(html.Bytes())
	}
	return v.Echo.HTMLBlob(status, html.Bytes())
}

// ContentSecurityPolicy lets a page load only Sluice's own files, and post only to Sluice.
const ContentSecurityPolicy = "default-src 'none'; script-src 'self'; style-src 'self'; font-src 'self'; img-src 'self'; " +
	"connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"

// Back returns to the page that a form was on, or goes to another.
func (v *Request) Back(otherwise string) error {
	if page := v.Echo.QueryParam("back"); page != "" {
		return v.Redirect(LocalPath(page))
	}
	return v.Redirect(otherwise)
}
