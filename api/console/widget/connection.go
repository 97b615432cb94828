package widget

import (
	"cmp"
	"context"
	"net/url"

	"sluice/api/console/text"
	"sluice/internal/servers/catalog"
	"sluice/internal/servers/connection"
)

// MayAuthorize reports whether signing in is what would mend a connection. One with a token needs another token.
func MayAuthorize(c connection.Connection) bool {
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

func ConnectionTitle(c connection.Connection) string { return cmp.Or(c.Label, c.Name) }

func HostOf(address string) string {
	if parsed, err := url.Parse(address); err == nil {
		return parsed.Host
	}
	return ""
}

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
