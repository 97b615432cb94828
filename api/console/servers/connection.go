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
func sideInPath(v *page.Request) connection.Side {
	if strings.HasPrefix(v.Echo.Path(), paths.Connections(connection.Personal)) {
		return connection.Personal
	}
	return connection.Shared
}

func connectionPath(v *page.Request) string { return paths.ConnectionByID(sideInPath(v), v.ID()) }

// loadConnection is the one that the path names.
func loadConnection(v *page.Request) (connection.Connection, error) {
	return page.Invoke(v, connection.On(sideInPath(v), connection.Get), op.ByID{ID: v.ID()})
}

// showConnectionTab shows one of the pages about a connection. The tab is the end of its path.
func showConnectionTab(v *page.Request, c connection.Connection, tab string, body templ.Component) error {
	link := func(path, label string) ui.Link {
		return ui.Link{Label: label, URL: paths.Connection(c) + path, Current: path == tab}
	}
	tabs := []ui.Link{
		link("", text.T(v.Ctx, "tab.overview")),
		link("/tools", text.T(v.Ctx, "tools.allowed")),
		link("/changes", text.T(v.Ctx, "changes.title")),
		link("/calls", text.T(v.Ctx, "calls.title")),
	}
	if c.Account == connection.Shared {
		tabs = append(tabs, link("/controls", text.T(v.Ctx, "controls.title")), link("/health", text.T(v.Ctx, "health.title")), link("/sharing", text.T(v.Ctx, "sharing.title")))
	}
	tabs = append(tabs, link("/settings", text.T(v.Ctx, "tab.settings")))
	return v.Show(widget.ConnectionTitle(c), templ.Join(connectionHeader(c, mayBind(v, c)), ui.Tabs(tabs), widget.UnknownToolsNotice(c.UnknownTools), body))
}

func showConnection(v *page.Request) error {
	c, err := loadConnection(v)
	if err != nil {
		return err
	}
	return showConnectionTab(v, c, "", connectionPage(c))
}

func testConnection(v *page.Request) error {
	result, err := page.Invoke(v, connection.On(sideInPath(v), connection.Test), op.ByID{ID: v.ID()})
	if err != nil {
		return v.Refused(err, showConnection)
	}
	if !result.OK {
		return v.Redirect(connectionPath(v))
	}
	return v.Done(connectionPath(v), "done.tested")
}

func makeMain(v *page.Request) error {
	change := connection.ConnectionChange{ID: v.ID(), IsMain: new(true)}
	if _, err := page.Invoke(v, connection.On(connection.Personal, connection.Update), change); err != nil {
		return v.Refused(err, showOwnAccounts)
	}
	return v.Done(paths.Connections(connection.Personal), "done.made_main")
}
