package console

import (
	"github.com/a-h/templ"

	"sluice/api/console/text"
	"sluice/api/console/ui"
	"sluice/internal/core/op"
	"sluice/internal/servers/connection"
	"sluice/internal/servers/health"
	"sluice/internal/servers/signin"
)

const catalogURL = "/mcp-servers/catalog"

// showServers is where links from agents and providers lead, so its query may ask for another page than the list.
func showServers(v *visit) error {
	switch query := v.http.QueryParams(); {
	case query.Has("connect"):
		return v.connectPage(query.Get("connect"), connection.Personal)
	case query.Has("authorize"):
		return showAuthorizeLink(v, parseID(query.Get("authorize")))
	case query.Has("sign_in"):
		outcome, err := invoke(v, signin.Get, op.ByID{ID: parseID(query.Get("sign_in"))})
		if err != nil {
			return err
		}
		return v.connectionList(outcome.Account, signInOutcome(outcome, v.afterSignIn(outcome)))
	}
	if sides := v.sides(); len(sides) > 0 {
		return v.connectionList(sides[0], templ.NopComponent)
	}
	return showCatalog(v)
}

func showOwnAccounts(v *visit) error {
	return v.connectionList(connection.Personal, templ.NopComponent)
}

// sides are those on which the visitor may have connections.
func (v *visit) sides() (sides []connection.Side) {
	for _, side := range []connection.Side{connection.Shared, connection.Personal} {
		if connection.On(side, connection.Create).Allows(v.actor) {
			sides = append(sides, side)
		}
	}
	return sides
}

func (v *visit) connectionList(side connection.Side, news templ.Component) error {
	pager := v.pager(sideURL(side))
	list, err := invoke(v, connection.On(side, connection.List), pager.page())
	if err != nil {
		return err
	}
	add := ui.Add(text.T(v.ctx, "connect.title"), connectURL("", side))
	if side == connection.Shared {
		add = templ.Join(importLink(), add)
	}
	return v.serversTab(sideURL(side), add, templ.Join(news, connectionsPage(side, list.Items, pager.links(list.Total))))
}

// serversTab shows one of the lists of servers. The tab is its path.
func (v *visit) serversTab(tab string, action, body templ.Component) error {
	tabs := op.Map(v.sides(), func(side connection.Side) ui.Link {
		return ui.Link{Label: text.Of(v.ctx, "side", side), URL: sideURL(side), Current: tab == sideURL(side)}
	})
	tabs = append(tabs, ui.Link{Label: text.T(v.ctx, "catalog.title"), URL: catalogURL, Current: tab == catalogURL})
	if health.List.Allows(v.actor) {
		tabs = append(tabs, ui.Link{Label: text.T(v.ctx, "health.title"), URL: healthURL, Current: tab == healthURL})
	}
	return v.page(text.T(v.ctx, "connections.title"), templ.Join(serversHeader(action), ui.Tabs(tabs), body))
}
