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
func showServers(v *page.Request) error {
	switch query := v.Echo.QueryParams(); {
	case query.Has("connect"):
		return showConnectForm(v, query.Get("connect"), connection.Personal)
	case query.Has("authorize"):
		return showAuthorizeLink(v, page.ParseID(query.Get("authorize")))
	case query.Has("sign_in"):
		outcome, err := page.Invoke(v, signin.Get, op.ByID{ID: page.ParseID(query.Get("sign_in"))})
		if err != nil {
			return err
		}
		return connectionList(v, outcome.Account, signInOutcome(outcome, afterSignIn(v, outcome)))
	}
	if sides := AllowedSides(v); len(sides) > 0 {
		return connectionList(v, sides[0], templ.NopComponent)
	}
	return showCatalog(v)
}

func showOwnAccounts(v *page.Request) error {
	return connectionList(v, connection.Personal, templ.NopComponent)
}

// AllowedSides are those on which the visitor may have connections.
func AllowedSides(v *page.Request) (sides []connection.Side) {
	for _, side := range []connection.Side{connection.Shared, connection.Personal} {
		if connection.On(side, connection.Create).Allows(v.Actor) {
			sides = append(sides, side)
		}
	}
	return sides
}

func connectionList(v *page.Request, side connection.Side, news templ.Component) error {
	pager := v.Pager(paths.Connections(side))
	list, err := page.Invoke(v, connection.On(side, connection.List), pager.Page())
	if err != nil {
		return err
	}
	add := ui.Add(text.T(v.Ctx, "connect.title"), paths.Connect("", side))
	if side == connection.Shared {
		add = templ.Join(importLink(), add)
	}
	return showListTab(v, paths.Connections(side), add, templ.Join(news, connectionsPage(side, list.Items, pager.Links(list.Total))))
}

// showListTab shows one of the lists of servers. The tab is its path.
func showListTab(v *page.Request, tab string, action, body templ.Component) error {
	tabs := op.Map(AllowedSides(v), func(side connection.Side) ui.Link {
		return ui.Link{Label: text.Of(v.Ctx, "side", side), URL: paths.Connections(side), Current: tab == paths.Connections(side)}
	})
	tabs = append(tabs, ui.Link{Label: text.T(v.Ctx, "catalog.title"), URL: catalogURL, Current: tab == catalogURL})
	if health.List.Allows(v.Actor) {
		tabs = append(tabs, ui.Link{Label: text.T(v.Ctx, "health.title"), URL: paths.Health, Current: tab == paths.Health})
	}
	return v.Show(text.T(v.Ctx, "connections.title"), templ.Join(serversHeader(action), ui.Tabs(tabs), body))
}
