package secreturl

import (
	"github.com/google/uuid"

	"sluice/internal/core/op"
	"sluice/internal/core/vault"
)

// Connection is what it takes to open a connection's URL, and to decide who may read it. Both the catalog and the
// connections themselves show that URL.
type Connection struct {
	ID, OrganizationID uuid.UUID
	// OwnerID is nil for an organization's connection.
	OwnerID *uuid.UUID
	// EnteredBy is who typed the URL. It is nil if the URL was copied from the catalog without being shown.
	EnteredBy *uuid.UUID
}

// Place is where the connection's URL is sealed.
func (c Connection) Place() vault.Place {
	owner := vault.Organization(c.OrganizationID)
	if c.OwnerID != nil {
		owner = vault.Member(*c.OwnerID)
	}
	return vault.Place{Owner: owner, Row: c.ID, Field: "connections.sealed_url"}
}

// ShowsWholeTo reports whether someone who sees the connection may read all of its URL. A personal account follows its
// owner into other organizations, so a permission that they hold in one of those does not count.
func (c Connection) ShowsWholeTo(actor op.Actor) bool {
	if c.EnteredBy != nil && *c.EnteredBy == actor.UserID {
		return true
	}
	return c.OwnerID == nil && actor.Can(op.ConnectionsManage)
}
