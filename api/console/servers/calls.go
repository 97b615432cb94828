package servers

import (
	"sluice/api/console/page"
	"sluice/internal/gateway/call"
	"sluice/internal/servers/connection"
)

func showConnectionCalls(r *page.Request) error {
	c, err := loadConnection(r)
	if err != nil {
		return err
	}
	in := call.LogOf{ID: c.ID, Cursor: r.Cursor()}
	calls, err := page.Invoke(r, connection.On(sideInPath(r), call.ListByConnection), in)
	if err != nil {
		return err
	}
	return showConnectionTab(r, c, "/calls", callsPage(calls.Items, r.LogLinks(calls.NextCursor)))
}
