package servers

import (
	"strings"

	"github.com/a-h/templ"

	"sluice/api/console/page"
	"sluice/api/console/paths"
	"sluice/api/console/text"
	"sluice/api/console/ui"
	"sluice/api/console/widget"
	"sluice/internal/core/op"
	"sluice/internal/servers/connection"
)

// sideInPath is that of the connection that the path names.
func sideInPath(r *page.Request) connection.Side {
	if strings.HasPrefix(r.Echo.Path(), paths.Connections(connection.Personal)) {
		return connection.Personal
	}
	return connection.Shared
}

func connectionPath(r *page.Request) string { return paths.ConnectionByID(sideInPath(r), r.ID()) }

// loadConnection is the one that the path names.
func loadConnection(r *page.Request) (connection.Connection, error) {
	return page.Invoke(r, connection.On(sideInPath(r), connection.Get), op.ByID{ID: r.ID()})
}

// showConnectionTab shows one of the pages about a connection. The tab is the end of its path.
func showConnectionTab(r *page.Request, c connection.Connection, tab string, body templ.Component) error {
	link := func(path, label string) ui.Link {
		return ui.Link{Label: label, URL: paths.Connection(c) + path, Current: path == tab}
	}
	tabs := []ui.Link{
		link("", text.T(r.Ctx, "tab.overview")),
		link("/tools", text.T(r.Ctx, "tools.allowed")),
		link("/changes", text.T(r.Ctx, "changes.title")),
		link("/calls", text.T(r.Ctx, "calls.title")),
	}
	if c.Account == connection.Shared {
		tabs = append(tabs, link("/controls", text.T(r.Ctx, "controls.title")), link("/health", text.T(r.Ctx, "health.title")), link("/sharing", text.T(r.Ctx, "sharing.title")))
	}
	tabs = append(tabs, link("/settings", text.T(r.Ctx, "tab.settings")))
	return r.Show(widget.ConnectionTitle(c), templ.Join(connectionHeader(c, mayBind(r, c)), ui.Tabs(tabs), widget.UnknownToolsNotice(c.UnknownTools), body))
}

func showConnection(r *page.Request) error {
	c, err := loadConnection(r)
	if err != nil {
		return err
	}
	return showConnectionTab(r, c, "", connectionPage(c))
}

func testConnection(r *page.Request) error {
	result, err := page.Invoke(r, connection.On(sideInPath(r), connection.Test), op.ByID{ID: r.ID()})
	if err != nil {
		return r.Refused(err, showConnection)
	}
	if !result.OK {
		return r.Redirect(connectionPath(r))
	}
	return r.Done(connectionPath(r), "done.tested")
}

func makeMain(r *page.Request) error {
	change := connection.ConnectionChange{ID: r.ID(), IsMain: new(true)}
	if _, err := page.Invoke(r, connection.On(connection.Personal, connection.Update), change); err != nil {
		return r.Refused(err, showOwnAccounts)
	}
	return r.Done(paths.Connections(connection.Personal), "done.made_main")
}
