package widget

import (
	"cmp"
	"context"
	"net/url"

	"sluice/api/console/text"
	"sluice/internal/servers/catalog"
	"sluice/internal/servers/connection"
)

// MayAuthorize reports whether signing in would repair a connection. A connection with a token needs a new token
// instead.
func MayAuthorize(c connection.Connection) bool {
	signsIn := c.AuthType == connection.AuthOAuth || c.AuthType == connection.AuthNone
	return signsIn && c.IsEnabled && c.LastStatus != nil && *c.LastStatus == connection.StatusNeedsAuthorization
}

// prefixOf is what the names of a connection's tools start with. For a personal account it comes from the service's
// key.
func prefixOf(c connection.Connection) string {
	if c.Account == connection.Personal {
		return catalog.Prefix(c.CatalogKey)
	}
	return c.Name
}

// ConnectionTitle is what a page calls a connection: its label, or else its name.
func ConnectionTitle(c connection.Connection) string { return cmp.Or(c.Label, c.Name) }

// HostOf is the host of a URL, or empty if the URL is malformed.
func HostOf(address string) string {
	if parsed, err := url.Parse(address); err == nil {
		return parsed.Host
	}
	return ""
}

// ToolCount says how many tools a connection has, and how many of them it allows if that is fewer.
func ToolCount(ctx context.Context, c connection.Connection) string {
	if allowed := len(AllowedTools(c)); allowed < len(c.LastTools) {
		return text.T(ctx, "tools.count_of", "Allowed", allowed, "Count", len(c.LastTools))
	}
	return text.T(ctx, "tools.count", "Count", len(c.LastTools))
}

// AllowedTools are the server's tools that the connection lets agents bind.
func AllowedTools(c connection.Connection) (allowed []connection.ServerTool) {
	allows := c.AllowsTool()
	for _, tool := range c.LastTools {
		if allows(tool.Name) {
			allowed = append(allowed, tool)
		}
	}
	return allowed
}
