package connection

import (
	"maps"
	"slices"

	"sluice/internal/client/mcp"
	"sluice/internal/core/op"
	"sluice/internal/core/store/db"
	"sluice/internal/core/toolname"
	"sluice/internal/servers/catalog"
)

// toolIndexOf indexes a connection's tools under every prefix that the connection has had. It returns nil until the
// server has been listed.
func toolIndexOf(row *db.Connection, offer *Offer) *toolname.Index {
	if offer == nil {
		return nil
	}
	// The oldest prefix comes first, so that no rename can move a rule to another tool.
	index := offer.toolNames().With(row.FormerNames...).With(row.Name)
	if SideOf(row) == Personal {
		return index.With(catalog.Prefix(row.CatalogKey))
	}
	return index
}

func (o *Offer) toolNames() *toolname.Index {
	return toolname.NewIndex(op.Map(o.Tools, func(tool mcp.Tool) string { return tool.Name }))
}

// byOwnNames returns the controls with each served name replaced by the server's own name for the tool. The names in
// rules are left to [policy.Rules.Compile].
func (c Controls) byOwnNames(tools *toolname.Index) Controls {
	c.ReadOnlyOverrides = toolname.OwnKeys(tools, c.ReadOnlyOverrides)
	c.Prices = toolname.OwnKeys(tools, c.Prices)
	c.IdempotencyArguments = toolname.OwnKeys(tools, c.IdempotencyArguments)
	c.SafeToRepeat = tools.OwnNames(c.SafeToRepeat)
	return c
}

// readToolNames indexes the account's tools, and translates the served names in its settings to the server's own.
func (a *Account) readToolNames(row *db.Connection) {
	a.ToolNames = toolIndexOf(row, a.Offer)
	a.Allowed = a.ToolNames.OwnNames(a.Allowed)
	a.Controls = a.byOwnNames(a.ToolNames)
}

// AllowsTool returns a function that reports whether allowed_tools includes a tool, given the server's own name for it.
func (c *Connection) AllowsTool() func(tool string) bool {
	return Allowlist(c.ToolNames.OwnNames(c.AllowedTools)).Matcher()
}

// unknownTools lists the names in a connection's settings that fit none of its server's tools.
func (c *Connection) unknownTools() []toolname.UnknownTool {
	return slices.Concat(
		c.ToolNames.Unknown("allowed_tools", c.AllowedTools),
		c.Rules.UnknownTools("rules", c.ToolNames),
		c.ToolNames.Unknown("read_only_overrides", slices.Sorted(maps.Keys(c.ReadOnlyOverrides))),
		c.ToolNames.Unknown("safe_to_repeat", c.SafeToRepeat),
		c.ToolNames.Unknown("idempotency_arguments", slices.Sorted(maps.Keys(c.IdempotencyArguments))),
		c.ToolNames.Unknown("prices", slices.Sorted(maps.Keys(c.Prices))),
	)
}

// describeTools fills in the fields about the server's tools. The settings are shown as they were written.
func (c *Connection) describeTools(row *db.Connection, offer *Offer, vetting Vetting) {
	if offer == nil {
		return
	}
	c.ToolNames = toolIndexOf(row, offer)
	vetting.Controls = vetting.byOwnNames(c.ToolNames)
	c.LastTools = vetting.Describe(offer.Tools)
	c.Warnings = slices.Concat(offer.Problems, undeclaredKeyWarnings(vetting.IdempotencyArguments, offer.Tools))
	c.UnknownTools = c.unknownTools()
}

// Tool finds a tool by the server's own name, and returns it as [Vetting.Vet] does.
func (a *Account) Tool(name string) (tool mcp.Tool, found bool) {
	if a.Offer == nil {
		return mcp.Tool{}, false
	}
	i := slices.IndexFunc(a.Offer.Tools, func(tool mcp.Tool) bool { return tool.Name == name })
	if i < 0 {
		return mcp.Tool{}, false
	}
	return a.Vet(a.Offer.Tools[i]), true
}
