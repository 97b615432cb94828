package servers

import (
	"net/http"
	"net/url"

	"github.com/a-h/templ"
	"github.com/google/uuid"

	"sluice/api/console/page"
	"sluice/api/console/ui"
	"sluice/internal/core/fault"
	"sluice/internal/core/i18n"
	"sluice/internal/core/op"
	"sluice/internal/core/secreturl"
	"sluice/internal/servers/connection"
	"sluice/internal/servers/signin"
)

// A draft and the first-run guide both connect a server without being left. Their address says how far that has come:
// q searches the catalog, and service opens the form, which for an empty one asks for a URL.

// awaitedCookie names the sign-in that a page waits for, so that the tab in which it ends can say so.
const awaitedCookie = "sluice_awaited_sign_in"

// ConnectPage is a page that connects servers.
type ConnectPage struct {
	// Path is its path, and action that of its form.
	Path, Action string
	Show         page.Handler
	Connected    func(connection.Connection) error
}

type InPlaceView struct {
	connectView
	ConnectPage
	// Waiting is set once a sign-in has begun. It holds its id and the provider's address.
	Waiting *ui.Form
}

// WantsOnlyServices is set by builder.js, which searches the catalog as one types.
func WantsOnlyServices(r *page.Request) bool {
	return r.Echo.Request().Header.Get("Sluice-Part") == "services"
}

func RenderServices(r *page.Request, page string) error {
	view, err := SearchCatalog(r, page)
	if err != nil {
		return err
	}
	return r.Render(serviceResults(view))
}

func LoadInPlace(r *page.Request, at ConnectPage, sides []connection.Side) (view InPlaceView, err error) {
	// A further account at a server starts as an earlier one did.
	var like connection.Connection
	if id := page.ParseID(r.Echo.QueryParam("like")); id != uuid.Nil {
		if like, err = page.Invoke(r, connection.Get, op.ByID{ID: id}); err != nil {
			return view, err
		}
	}
	view.ConnectPage = at
	if view.connectView, err = connectForm(r, at.Action, r.Echo.QueryParam("service"), like.Account, sides); err != nil {
		return view, err
	}
	if like.URL != "" && view.form.Get("url") == "" {
		// A URL with a hidden part is that account's own, and a further account needs its own URL.
		if !secreturl.IsMasked(like.URL) {
			view.form.Values.Set("url", like.URL)
		}
		if like.AuthType == connection.AuthOAuth {
			view.form.Values.Set("auth", "oauth")
		}
	}
	if r.Posted.Values.Has("sign_in") {
		view.Waiting, r.Redrawn = r.Posted, true
	}
	return view, nil
}

func ConnectInPlace(r *page.Request, at ConnectPage) error {
	side, details, err := readConnection(r)
	if err != nil {
		return r.Refused(err, at.Show)
	}
	if !r.Posted.Has("auth", "oauth") {
		c, err := page.Invoke(r, connection.On(side, connection.Create), connection.NewConnection{Details: details, AuthToken: r.Posted.Get("auth_token")})
		if err != nil {
			return r.Refused(err, at.Show)
		}
		return at.Connected(c)
	}
	started, err := startSignIn(r, side, signin.NewSignIn{Details: details})
	if err != nil {
		return r.Refused(err, at.Show)
	}
	r.Posted.Values = url.Values{"sign_in": {started.ID.String()}, "address": {started.AuthorizationURL}}
	if started.AuthorizationURL == "" {
		return FinishInPlace(r, at)
	}
	//nolint:gosec // It holds nothing secret, and must work over plain HTTP too.
	r.Echo.SetCookie(&http.Cookie{Name: awaitedCookie, Value: started.ID.String(), Path: "/mcp-servers", HttpOnly: true, SameSite: http.SameSiteLaxMode})
	return at.Show(r)
}

// FinishInPlace takes up a sign-in that was given its own tab.
func FinishInPlace(r *page.Request, at ConnectPage) error {
	outcome, err := page.Invoke(r, signin.Get, op.ByID{ID: page.ParseID(r.Posted.Get("sign_in"))})
	switch {
	case err != nil:
	case outcome.Status == signin.Succeeded:
		var c connection.Connection
		if c, err = page.Invoke(r, connection.On(outcome.Account, connection.Get), op.ByID{ID: outcome.ConnectionID}); err == nil {
			return at.Connected(c)
		}
	case !outcome.Status.Ended():
		return r.Refused(fault.New(fault.Conflict, "in_place.unfinished"), at.Show)
	default:
		why := outcome.Error
		if why.IsZero() {
			why = i18n.Of("sign_in_outcome", ui.Bad)
		}
		err = fault.NewFrom(fault.Conflict, why)
	}
	// The address leads nowhere any more.
	r.Posted.Values.Del("address")
	return r.Refused(err, at.Show)
}

// afterSignIn is what the page on which a sign-in ends suggests.
func afterSignIn(r *page.Request, o signin.SignInOutcome) templ.Component {
	if r.Cookie(awaitedCookie) == o.ID.String() {
		return closeThisTab()
	}
	if o.Status == signin.Succeeded {
		if c, err := page.Invoke(r, connection.On(o.Account, connection.Get), op.ByID{ID: o.ConnectionID}); err == nil && len(c.UsedBy) == 0 && mayBind(r, c) {
			return addToAgentLink(c)
		}
	}
	return templ.NopComponent
}
