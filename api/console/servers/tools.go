package servers

import (
	"net/url"

	"sluice/api/console/page"
	"sluice/api/console/paths"
	"sluice/api/console/widget"
	"sluice/internal/core/op"
	"sluice/internal/servers/connection"
)

func showAllowedTools(r *page.Request) error {
	c, err := loadConnection(r)
	if err != nil {
		return err
	}
	initial := url.Values{}
	widget.FillAllowlist(initial, "allowed_tools", c.ToolNames.OwnNames(c.AllowedTools))
	return showConnectionTab(r, c, "/tools", allowedToolsPage(r.Form(paths.Connection(c)+"/tools", initial), c))
}

func saveAllowedTools(r *page.Request) error {
	allowed := widget.ReadAllowlist(r.Posted, "allowed_tools")
	if err := updateConnection(r, connection.ConnectionChange{AllowedTools: op.Some(allowed)}); err != nil {
		return r.Refused(err, showAllowedTools)
	}
	return r.Done(connectionPath(r), "done.saved")
}
