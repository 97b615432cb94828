package console

import (
	"cmp"
	"net/http"
	"net/url"

	"github.com/a-h/templ"
	"github.com/google/uuid"

	"sluice/api/console/text"
	"sluice/api/console/ui"
	"sluice/internal/core/fault"
	"sluice/internal/core/op"
	"sluice/internal/core/secreturl"
	"sluice/internal/servers/connection"
	"sluice/internal/servers/signin"
)

// A draft and the first-run guide both connect a server without being left. Their address says how far that has come:
// q searches the catalog, and service opens the form, which for an empty one asks for a URL.

// awaitedCookie names the sign-in that a page waits for, so that the tab in which it ends can say so.
const awaitedCookie = "sluice_awaited_sign_in"

// place is a page that connects servers.
type place struct {
	// page is its path, and action that of its form.
	page, action string
	show         handler
	connected    func(connection.Connection) error
}

type inPlaceView struct {
	connectView
	place
	// waiting is set once a sign-in has begun. It holds its id and the provider's address.
	waiting *ui.Form
}

func serviceQuery(key string) string { return "?service=" + url.QueryEscape(key) }

// wantsOnlyServices is set by builder.js, which searches the catalog as one types.
func (v *visit) wantsOnlyServices() bool {
	return v.http.Request().Header.Get("Sluice-Part") == "services"
}

func (v *visit) renderServices(page string) error {
	view, err := v.searchCatalog(page)
	if err != nil {
		return err
	}
	return v.render(serviceResults(view))
}

func (v *visit) inPlace(at place, sides []connection.Side) (view inPlaceView, err error) {
	// A further account at a server starts as an earlier one did.
	var like connection.Connection
	if id := parseID(v.http.QueryParam("like")); id != uuid.Nil {
		if like, err = invoke(v, connection.Get, op.ByID{ID: id}); err != nil {
			return view, err
		}
	}
	view.place = at
	if view.connectView, err = v.connectForm(at.action, v.http.QueryParam("service"), like.Account, sides); err != nil {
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
	if v.posted.Values.Has("sign_in") {
		view.waiting, v.redrawn = v.posted, true
	}
	return view, nil
}

func connectInPlace(v *visit, at place) error {
	side, details, err := v.readConnection()
	if err != nil {
		return v.refused(err, at.show)
	}
	if !v.posted.Has("auth", "oauth") {
		c, err := invoke(v, connection.On(side, connection.Create), connection.NewConnection{Details: details, AuthToken: v.posted.Get("auth_token")})
		if err != nil {
			return v.refused(err, at.show)
		}
		return at.connected(c)
	}
	started, err := v.startSignIn(side, signin.NewSignIn{Details: details})
	if err != nil {
		return v.refused(err, at.show)
	}
	v.posted.Values = url.Values{"sign_in": {started.ID.String()}, "address": {started.AuthorizationURL}}
	if started.AuthorizationURL == "" {
		return finishInPlace(v, at)
	}
	//nolint:gosec // It holds nothing secret, and must work over plain HTTP too.
	v.http.SetCookie(&http.Cookie{Name: awaitedCookie, Value: started.ID.String(), Path: "/mcp-servers", HttpOnly: true, SameSite: http.SameSiteLaxMode})
	return at.show(v)
}

// finishInPlace takes up a sign-in that was given its own tab.
func finishInPlace(v *visit, at place) error {
	outcome, err := invoke(v, signin.Get, op.ByID{ID: parseID(v.posted.Get("sign_in"))})
	switch {
	case err != nil:
	case outcome.Status == signin.Succeeded:
		var c connection.Connection
		if c, err = invoke(v, connection.On(outcome.Account, connection.Get), op.ByID{ID: outcome.ConnectionID}); err == nil {
			return at.connected(c)
		}
	case !outcome.Status.Ended():
		return v.refused(fault.New(fault.Conflict, "%s", text.T(v.ctx, "in_place.unfinished")), at.show)
	default:
		err = fault.New(fault.Conflict, "%s", cmp.Or(outcome.Error, text.Of(v.ctx, "sign_in_outcome", ui.Bad)))
	}
	// The address leads nowhere any more.
	v.posted.Values.Del("address")
	return v.refused(err, at.show)
}

// afterSignIn is what the page on which a sign-in ends suggests.
func (v *visit) afterSignIn(o signin.SignInOutcome) templ.Component {
	if v.cookie(awaitedCookie) == o.ID.String() {
		return closeThisTab()
	}
	if o.Status == signin.Succeeded {
		if c, err := invoke(v, connection.On(o.Account, connection.Get), op.ByID{ID: o.ConnectionID}); err == nil && len(c.UsedBy) == 0 && v.mayBind(c) {
			return addToAgentLink(c)
		}
	}
	return templ.NopComponent
}
