package console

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

const maxFormBytes = 1 << 20

// handler answers a visit. An error that it returns is shown as a page.
type handler func(*visit) error

// visit is one request to the console.
type visit struct {
	Config
	ctx   context.Context
	http  echo.Context
	actor op.Actor
	// posted is the form that came with the request. It is empty for a GET.
	posted *ui.Form
	// redrawn is set once the page has taken the posted form, to show it again with its refusal.
	redrawn bool
	// spent counts the operations that the visit has run.
	spent atomic.Int32
}

func (c *Console) serve(handle handler) echo.HandlerFunc {
	return func(e echo.Context) error {
		v := &visit{Config: c.config, http: e, posted: &ui.Form{}}
		err := v.begin()
		if err == nil {
			err = handle(v)
		}
		if err != nil && !e.Response().Committed {
			return showError(v, v.Pipeline.Explain(v.ctx, "console "+e.Path(), err))
		}
		return nil
	}
}

// begin learns who is visiting and in which language, and reads what they posted.
func (v *visit) begin() (err error) {
	r := v.http.Request()
	v.actor, err = v.Auth.Actor(r)
	v.ctx = text.For(r.Context(), v.actor.Language, r.Header.Get("Accept-Language"))
	if err != nil {
		return err
	}
	if v.actor.Kind != op.Person {
		// The console is for people. A key is nobody here.
		v.actor = op.Actor{Address: v.actor.Address}
	}
	if r.Method != http.MethodPost {
		return nil
	}
	r.Body = http.MaxBytesReader(v.http.Response().Writer, r.Body, v.formLimit())
	err = r.ParseForm()
	_, tooLarge := errors.AsType[*http.MaxBytesError](err)
	switch {
	case tooLarge && v.actor.Kind != op.Person:
		// The form counts as empty, so that a person whose session has ended is still led to sign in.
	case tooLarge:
		return fault.New(fault.TooLarge, "%s", text.T(v.ctx, "error.form_too_large"))
	case err != nil:
		return v.unreadableForm(err)
	}
	v.posted.Values = r.PostForm
	return nil
}

// unreadableForm explains an error of reading what was posted.
func (v *visit) unreadableForm(err error) *fault.Error {
	if refusal := wire.NoRoom(err); refusal != nil {
		return refusal
	}
	return fault.New(fault.InvalidInput, "%s", text.T(v.ctx, "error.form_unreadable"))
}

// signedIn sends a stranger to sign in, and from there back to the page that they were on.
func signedIn(handle handler) handler {
	return func(v *visit) error {
		if v.actor.Kind == op.Person {
			return handle(v)
		}
		page := v.http.Request().URL
		if from, err := url.Parse(v.http.Request().Referer()); err == nil && v.isPost() {
			page = from
		}
		return v.redirect(signInURL(page.RequestURI()))
	}
}

// invoke runs an operation as the visitor, and keeps the session if the operation starts or ends one.
func invoke[In, Out any](v *visit, o op.Operation[In, Out], in In) (Out, error) {
	v.spent.Add(1)
	out, err := op.Invoke(v.ctx, v.Pipeline, o, v.actor, in)
	if err == nil {
		v.Auth.Remember(v.http.Response(), out)
	}
	return out, err
}

// admit refuses a page that is only a form to those whom the form's operation would refuse.
func admit[In, Out any](v *visit, o op.Operation[In, Out]) error {
	return v.Pipeline.Admit(v.ctx, op.Spec(o), v.actor)
}

// refused answers a form that an operation turned down, by showing its page again.
func (v *visit) refused(err error, show handler) error {
	v.posted.Refusal = v.Pipeline.Explain(v.ctx, "console "+v.http.Path(), err)
	return show(v)
}

// form is the form that posts to action: as it came back if it was just refused, and else with its initial values.
func (v *visit) form(action string, initial url.Values) *ui.Form {
	if v.isPost() && v.http.Request().URL.EscapedPath() == action {
		v.redrawn = true
		return v.posted
	}
	return &ui.Form{Values: initial}
}

// query is the address's, to be read as a form is.
func (v *visit) query() *ui.Form { return &ui.Form{Values: v.http.QueryParams()} }

func (v *visit) isPost() bool { return v.http.Request().Method == http.MethodPost }

// id is the id in the path. A malformed one is uuid.Nil, which no operation finds.
func (v *visit) id() uuid.UUID { return parseID(v.http.Param("id")) }

func parseID(id string) uuid.UUID {
	parsed, err := uuid.Parse(id)
	if err != nil {
		return uuid.Nil
	}
	return parsed
}

func (v *visit) cookie(name string) string {
	if cookie, err := v.http.Cookie(name); err == nil {
		return cookie.Value
	}
	return ""
}

// redirect sets Location as it is: http.Redirect would clean the path, after localPath has judged it.
func (v *visit) redirect(path string) error {
	v.http.Response().Header().Set("Location", path)
	return v.http.NoContent(http.StatusSeeOther)
}

// render draws all of a page before it sends any, so that a failure can still be answered with a page of its own.
func (v *visit) render(page templ.Component) error {
	var html bytes.Buffer
	if err := page.Render(v.ctx, &html); err != nil {
		return err
	}
	status := http.StatusOK
	if refusal := v.posted.Refusal; refusal != nil {
		status = refusal.Code.Status()
		retryafter.Set(v.http.Response().Header(), refusal.RetryAfter)
	}
	if status == http.StatusOK && v.isLive() {
		return v.sendLive(html.Bytes())
	}
	return v.http.HTMLBlob(status, html.Bytes())
}
