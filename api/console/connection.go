package console

import (
	"cmp"
	"context"
	"net/url"
	"strings"

	"github.com/a-h/templ"
	"github.com/google/uuid"

	"sluice/api/console/text"
	"sluice/api/console/ui"
	"sluice/internal/core/op"
	"sluice/internal/servers/catalog"
	"sluice/internal/servers/connection"
)

// sideURL is the list of a side's connections, under which each has its pages.
func sideURL(side connection.Side) string {
	if side == connection.Personal {
		return "/mcp-servers/you"
	}
	return "/mcp-servers"
}

func accountURL(side connection.Side, id uuid.UUID) string { return sideURL(side) + "/" + id.String() }

func connectionURL(c connection.Connection) string { return accountURL(c.Account, c.ID) }

// side is that of the connection that the path names.
func (v *visit) side() connection.Side {
	if strings.HasPrefix(v.http.Path(), sideURL(connection.Personal)) {
		return connection.Personal
	}
	return connection.Shared
}

func (v *visit) connectionURL() string { return accountURL(v.side(), v.id()) }

// connection is the one that the path names.
func (v *visit) connection() (connection.Connection, error) {
	return invoke(v, connection.On(v.side(), connection.Get), op.ByID{ID: v.id()})
}

// connectionTab shows one of the pages about a connection. The tab is the end of its path.
func (v *visit) connectionTab(c connection.Connection, tab string, body templ.Component) error {
	link := func(path, label string) ui.Link {
		return ui.Link{Label: label, URL: connectionURL(c) + path, Current: path == tab}
	}
	tabs := []ui.Link{
		link("", text.T(v.ctx, "tab.overview")),
		link("/tools", text.T(v.ctx, "tools.allowed")),
		link("/changes", text.T(v.ctx, "changes.title")),
		link("/calls", text.T(v.ctx, "calls.title")),
	}
	if c.Account == connection.Shared {
		tabs = append(tabs, link("/controls", text.T(v.ctx, "controls.title")), link("/health", text.T(v.ctx, "health.title")), link("/sharing", text.T(v.ctx, "sharing.title")))
	}
	tabs = append(tabs, link("/settings", text.T(v.ctx, "tab.settings")))
	return v.page(connectionTitle(c), templ.Join(connectionHeader(c, v.mayBind(c)), ui.Tabs(tabs), unknownToolsNotice(c.UnknownTools), body))
}

func showConnection(v *visit) error {
	c, err := v.connection()
	if err != nil {
		return err
	}
	return v.connectionTab(c, "", connectionPage(c))
}

func testConnection(v *visit) error {
	result, err := invoke(v, connection.On(v.side(), connection.Test), op.ByID{ID: v.id()})
	if err != nil {
		return v.refused(err, showConnection)
	}
	if !result.OK {
		return v.redirect(v.connectionURL())
	}
	return v.done(v.connectionURL(), "done.tested")
}

func makeMain(v *visit) error {
	change := connection.ConnectionChange{ID: v.id(), IsMain: new(true)}
	if _, err := invoke(v, connection.On(connection.Personal, connection.Update), change); err != nil {
		return v.refused(err, showOwnAccounts)
	}
	return v.done(sideURL(connection.Personal), "done.made_main")
}

// mayAuthorize reports whether signing in is what would mend a connection. One with a token needs another token.
func mayAuthorize(c connection.Connection) bool {
	signsIn := c.AuthType == connection.AuthOAuth || c.AuthType == connection.AuthNone
	return signsIn && c.IsEnabled && c.LastStatus != nil && *c.LastStatus == connection.StatusNeedsAuthorization
}

// prefixOf is what a connection's tools start with. A personal account's take their service's key.
func prefixOf(c connection.Connection) string {
	if c.Account == connection.Personal {
		return catalog.Prefix(c.CatalogKey)
	}
	return c.Name
}

func connectionTitle(c connection.Connection) string { return cmp.Or(c.Label, c.Name) }

func hostOf(address string) string {
	if parsed, err := url.Parse(address); err == nil {
		return parsed.Host
	}
	return ""
}

func toolCount(ctx context.Context, c connection.Connection) string {
	if allowed := len(allowedTools(c)); allowed < len(c.LastTools) {
		return text.T(ctx, "tools.count_of", "Allowed", allowed, "Count", len(c.LastTools))
	}
	return text.T(ctx, "tools.count", "Count", len(c.LastTools))
}

// allowedTools are the server's tools that the connection lets agents bind.
func allowedTools(c connection.Connection) (allowed []connection.ServerTool) {
	allows := c.AllowsTool()
	for _, tool := range c.LastTools {
		if allows(tool.Name) {
			allowed = append(allowed, tool)
		}
	}
	return allowed
}
