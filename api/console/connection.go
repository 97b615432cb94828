package console

import (
	"cmp"
	"context"
	"net/url"

	"github.com/a-h/templ"
	"github.com/google/uuid"

	"sluice/api/console/text"
	"sluice/api/console/ui"
	"sluice/internal/connection"
	"sluice/internal/op"
)

func connectionURL(id uuid.UUID) string { return "/mcp-servers/" + id.String() }

// connection is the one that the path names.
func (v *visit) connection() (connection.Connection, error) {
	return invoke(v, connection.Get, op.ByID{ID: v.id()})
}

// connectionTab shows one of the pages about a connection. The tab is the end of its path.
func (v *visit) connectionTab(c connection.Connection, tab string, body templ.Component) error {
	link := func(path, label string) ui.Link {
		return ui.Link{Label: label, URL: connectionURL(c.ID) + path, Current: path == tab}
	}
	tabs := []ui.Link{
		link("", text.T(v.ctx, "tab.overview")),
		link("/tools", text.T(v.ctx, "tools.allowed")),
		link("/calls", text.T(v.ctx, "calls.title")),
		link("/settings", text.T(v.ctx, "tab.settings")),
	}
	return v.page(connectionTitle(c), templ.Join(connectionHeader(c), ui.Tabs(tabs), body))
}

func showConnection(v *visit) error {
	c, err := v.connection()
	if err != nil {
		return err
	}
	return v.connectionTab(c, "", connectionPage(c))
}

func testConnection(v *visit) error {
	result, err := invoke(v, connection.Test, op.ByID{ID: v.id()})
	if err != nil {
		return v.refused(err, showConnection)
	}
	if !result.OK {
		return v.redirect(connectionURL(v.id()))
	}
	return v.done(connectionURL(v.id()), "done.tested")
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
	allows := c.AllowedTools.Matcher()
	for _, tool := range c.LastTools {
		if allows(tool.Name) {
			allowed = append(allowed, tool)
		}
	}
	return allowed
}
