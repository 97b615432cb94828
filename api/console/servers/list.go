package servers

import (
	"github.com/a-h/templ"

	"sluice/api/console/page"
	"sluice/api/console/paths"
	"sluice/api/console/text"
	"sluice/api/console/ui"
	"sluice/internal/core/op"
	"sluice/internal/servers/connection"
	"sluice/internal/servers/health"
	"sluice/internal/servers/signin"
)

const catalogURL = "/mcp-servers/catalog"

// showServers is where links from agents and providers lead, so its query may ask for another page than the list.
func showServers(r *page.Request) error {
	query := r.Echo.QueryParams()
	switch {
	case query.Has("connect"):
		return showConnectForm(r, query.Get("connect"), connection.Personal)
	case query.Has("authorize"):
		return showAuthorizeLink(r, page.ParseID(query.Get("authorize")))
	case query.Has("sign_in"):
		outcome, err := page.Invoke(r, signin.Get, op.ByID{ID: page.ParseID(query.Get("sign_in"))})
		if err != nil {
			return err
		}
		return connectionList(r, outcome.Account, signInOutcome(outcome, afterSignIn(r, outcome)))
	}
	if sides := AllowedSides(r); len(sides) > 0 {
		return connectionList(r, sides[0], templ.NopComponent)
	}
	return showCatalog(r)
}

func showOwnAccounts(r *page.Request) error {
	return connectionList(r, connection.Personal, templ.NopComponent)
}

// AllowedSides are the sides on which the member may create connections: shared, personal or both.
func AllowedSides(r *page.Request) (sides []connection.Side) {
	for _, side := range []connection.Side{connection.Shared, connection.Personal} {
		if connection.On(side, connection.Create).Allows(r.Actor) {
			sides = append(sides, side)
		}
	}
	return sides
}

func connectionList(r *page.Request, side connection.Side, news templ.Component) error {
	pager := r.Pager(paths.Connections(side))
	list, err := page.Invoke(r, connection.On(side, connection.List), pager.Page())
	if err != nil {
		return err
	}
	add := ui.Add(text.T(r.Ctx, "connect.title"), paths.Connect("", side))
	if side == connection.Shared {
		add = templ.Join(importLink(), add)
	}
	body := templ.Join(news, connectionsPage(side, list.Items, pager.Links(list.Total)))
	return showListTab(r, paths.Connections(side), add, body)
}

// showListTab shows one of the lists of servers. The tab is the list's path.
func showListTab(r *page.Request, tab string, action, body templ.Component) error {
	tabs := ui.TabList{Current: tab}
	for _, side := range AllowedSides(r) {
		tabs.Add(paths.Connections(side), text.Of(r.Ctx, "side", side))
	}
	tabs.Add(catalogURL, text.T(r.Ctx, "catalog.title"))
	if health.List.Allows(r.Actor) {
		tabs.Add(paths.Health, text.T(r.Ctx, "health.title"))
	}
	return r.Show(text.T(r.Ctx, "connections.title"), templ.Join(serversHeader(action), ui.Tabs(tabs.Links), body))
}
