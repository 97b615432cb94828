package servers

import (
	"sluice/api/console/page"
	"sluice/internal/gateway/agent"
	"sluice/internal/servers/connection"
)

func mayBind(r *page.Request, c connection.Connection) bool {
	return agent.SaveDraft.Allows(r.Actor) && BindingFor(c) != ""
}

// BindingFor is the id of the binding that reaches a connection. It is empty for a personal account on no service,
// which cannot be bound.
func BindingFor(c connection.Connection) string {
	if c.Account == connection.Personal {
		return c.CatalogKey
	}
	return c.ID.String()
}
