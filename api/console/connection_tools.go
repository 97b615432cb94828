package console

import (
	"net/url"

	"sluice/internal/core/op"
	"sluice/internal/servers/connection"
)

func showAllowedTools(v *visit) error {
	c, err := v.connection()
	if err != nil {
		return err
	}
	initial := url.Values{}
	fillAllowlist(initial, "allowed_tools", c.ToolNames.OwnNames(c.AllowedTools))
	return v.connectionTab(c, "/tools", allowedToolsPage(v.form(connectionURL(c)+"/tools", initial), c))
}

func saveAllowedTools(v *visit) error {
	change := connection.ConnectionChange{ID: v.id(), AllowedTools: op.Some(readAllowlist(v.posted, "allowed_tools"))}
	if _, err := invoke(v, connection.On(v.side(), connection.Update), change); err != nil {
		return v.refused(err, showAllowedTools)
	}
	return v.done(v.connectionURL(), "done.saved")
}
