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

// awaitedCookie names the sign-in that a page waits for, so that the tab in which it ends can say so.
const awaitedCookie = "sluice_awaited_sign_in"

// ConnectPage is a page on which a person connects a server without leaving it, as on a draft and in the first-run
// guide. The page's query says how far that has come: q searches the catalog, and service opens the form. With an
// empty service, the form asks for a URL.
type ConnectPage struct {
	// Path is the page's address, and Action is where its form posts.
	Path, Action string
	// Show draws the page.
	Show page.Handler
	// Connected answers the request once the connection exists.
	Connected func(connection.Connection) error
}

// InPlaceView is what InPlaceForm draws.
type InPlaceView struct {
	connectView
	ConnectPage
	// Waiting is set once a sign-in has begun. It holds the sign-in's id and the provider's address.
	Waiting *ui.Form
}

// WantsOnlyServices reports whether the request comes from builder.js, which searches the catalog as the person types.
func WantsOnlyServices(r *page.Request) bool {
	return r.Echo.Request().Header.Get("Sluice-Part") == "services"
}

// RenderServices answers builder.js with only the results of a search, for the page at the given path.
func RenderServices(r *page.Request, page string) error {
	view, err := SearchCatalog(r, page)
	if err != nil {
		return err
	}
	return r.Render(serviceResults(view))
}

// LoadInPlace prepares the form that connects a server on the host page.
func LoadInPlace(r *page.Request, host ConnectPage, sides []connection.Side) (view InPlaceView, err error) {
	// The form for a further account at a server starts with the settings of an earlier account.
	var earlier connection.Connection
	if id := page.ParseID(r.Echo.QueryParam("like")); id != uuid.Nil {
		if earlier, err = page.Invoke(r, connection.Get, op.ByID{ID: id}); err != nil {
			return view, err
		}
	}
	view.ConnectPage = host
	view.connectView, err = connectForm(r, host.Action, r.Echo.QueryParam("service"), earlier.Account, sides)
	if err != nil {
		return view, err
	}
	if earlier.URL != "" && view.form.Get("url") == "" {
		// A URL with a hidden part is that account's own, and a further account needs its own URL.
		if !secreturl.IsMasked(earlier.URL) {
			view.form.Values.Set("url", earlier.URL)
		}
		if earlier.AuthType == connection.AuthOAuth {
			view.form.Values.Set("auth", "oauth")
		}
	}
	if r.Posted.Values.Has("sign_in") {
		view.Waiting = r.Posted
		r.Redrawn = true
	}
	return view, nil
}

// ConnectInPlace receives the form of InPlaceForm. It creates the connection, or starts a sign-in for another tab.
func ConnectInPlace(r *page.Request, host ConnectPage) error {
	side, details, err := readConnection(r)
	if err != nil {
		return r.Refused(err, host.Show)
	}
	if !r.Posted.Has("auth", "oauth") {
		c, err := connectWithToken(r, side, details)
		if err != nil {
			return r.Refused(err, host.Show)
		}
		return host.Connected(c)
	}
	started, err := startSignIn(r, side, signin.NewSignIn{Details: details})
	if err != nil {
		return r.Refused(err, host.Show)
	}
	r.Posted.Values = url.Values{"sign_in": {started.ID.String()}, "address": {started.AuthorizationURL}}
	if started.AuthorizationURL == "" {
		return FinishInPlace(r, host)
	}
	//nolint:gosec // It holds nothing secret, and must work over plain HTTP too.
	r.Echo.SetCookie(&http.Cookie{
		Name:     awaitedCookie,
		Value:    started.ID.String(),
		Path:     "/mcp-servers",
		HttpOnly: true,
		SameSite: http.SameSiteLaxMode,
	})
	return host.Show(r)
}

// FinishInPlace continues on the host page after a sign-in in another tab.
func FinishInPlace(r *page.Request, host ConnectPage) error {
	fail := func(err error) error {
		// The provider's address is of no more use.
		r.Posted.Values.Del("address")
		return r.Refused(err, host.Show)
	}
	outcome, err := page.Invoke(r, signin.Get, op.ByID{ID: page.ParseID(r.Posted.Get("sign_in"))})
	if err != nil {
		return fail(err)
	}
	if !outcome.Status.Ended() {
		return r.Refused(fault.New(fault.Conflict, "in_place.unfinished"), host.Show)
	}
	if outcome.Status != signin.Succeeded {
		reason := outcome.Error
		if reason.IsZero() {
			reason = i18n.Of("sign_in_outcome", ui.Bad)
		}
		return fail(fault.NewFrom(fault.Conflict, reason))
	}
	c, err := page.Invoke(r, connection.On(outcome.Account, connection.Get), op.ByID{ID: outcome.ConnectionID})
	if err != nil {
		return fail(err)
	}
	return host.Connected(c)
}

// afterSignIn suggests what to do once a sign-in has ended.
func afterSignIn(r *page.Request, outcome signin.SignInOutcome) templ.Component {
	if r.Cookie(awaitedCookie) == outcome.ID.String() {
		return closeThisTab()
	}
	if outcome.Status != signin.Succeeded {
		return templ.NopComponent
	}
	c, err := page.Invoke(r, connection.On(outcome.Account, connection.Get), op.ByID{ID: outcome.ConnectionID})
	if err != nil || len(c.UsedBy) > 0 || !mayBind(r, c) {
		return templ.NopComponent
	}
	return addToAgentLink(c)
}
