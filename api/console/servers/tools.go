package servers

import (
	"net/url"

	"sluice/api/console/page"
	"sluice/api/console/paths"
	"sluice/api/console/widget"
	"sluice/internal/core/op"
	"sluice/internal/servers/connection"
)

func showAllowedTools(v *page.Request) error {
	c, err := loadConnection(v)
	if err != nil {
		return err
	}
	initial := url.Values{}
	widget.FillAllowlist(initial, "allowed_tools", c.ToolNames.OwnNames(c.AllowedTools))
	return showConnectionTab(v, c, "/tools", allowedToolsPage(v.Form(paths.Connection(c)+"/tools", initial), c))
}

func saveAllowedTools(v *page.Request) error {
	change := connection.ConnectionChange{ID: v.ID(), AllowedTools: op.Some(widget.ReadAllowlist(v.Posted, "allowed_tools"))}
	if _, err := page.Invoke(v, connection.On(sideInPath(v), connection.Update), change); err != nil {
		return v.Refused(err, showAllowedTools)
	}
	return v.Done(connectionPath(v), "done.saved")
}
