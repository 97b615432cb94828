package console

import (
	"sluice/api/console/text"
	"sluice/internal/connection"
)

func showConnections(v *visit) error {
	pager := v.pager("/mcp-servers")
	list, err := invoke(v, connection.List, pager.page())
	if err != nil {
		return err
	}
	return v.page(text.T(v.ctx, "connections.title"), connectionsPage(list.Items, pager.links(list.Total)))
}
