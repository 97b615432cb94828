package servers

import (
	"sluice/api/console/page"
	"sluice/internal/gateway/call"
	"sluice/internal/servers/connection"
)

func showConnectionCalls(v *page.Request) error {
	c, err := loadConnection(v)
	if err != nil {
		return err
	}
	calls, err := page.Invoke(v, connection.On(sideInPath(v), call.ListByConnection), call.LogOf{ID: c.ID, Cursor: v.Cursor()})
	if err != nil {
		return err
	}
	return showConnectionTab(v, c, "/calls", callsPage(calls.Items, v.LogLinks(calls.NextCursor)))
}
