package console

import (
	"sluice/internal/gateway/call"
	"sluice/internal/servers/connection"
)

func showConnectionCalls(v *visit) error {
	c, err := v.connection()
	if err != nil {
		return err
	}
	calls, err := invoke(v, connection.On(v.side(), call.ListByConnection), call.LogOf{ID: c.ID, Cursor: v.cursor()})
	if err != nil {
		return err
	}
	return v.connectionTab(c, "/calls", callsPage(calls.Items, v.logLinks(calls.NextCursor)))
}
