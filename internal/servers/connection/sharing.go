package connection

import (
	"context"

	"sluice/internal/core/op"
	"sluice/internal/core/store"
	"sluice/internal/org/identity"
)

// The operations on who may see and bind an organization's connection.
var (
	GetSharing = op.Operation[op.ByID, identity.Audience]{
		Name:     "get_connection_sharing",
		Route:    "GET /mcp-connections/{id}/sharing",
		Needs:    managePermissions,
		ReadOnly: true,
		Summary:  "Read who may see and bind a connection.",
	}
	Share = op.Operation[identity.Sharing, identity.Audience]{
		Name:   "share_connection",
		Route:  "PUT /mcp-connections/{id}/sharing",
		Needs:  managePermissions,
		Access: op.InPerson,
		Summary: "Choose who may see and bind a connection. Agents that bind it already go on answering everyone " +
			"who may run them.",
	}
)

func (s *Service) getSharing(ctx context.Context, r *op.Request, in op.ByID) (identity.Audience, error) {
	row, err := Shared.Find(ctx, s.db.Queries, r.Actor, in.ID)
	if err != nil {
		return identity.Audience{}, err
	}
	return identity.ReadAudience(ctx, s.db.Queries, row.OrganizationID, row.SharedWith)
}

func (s *Service) share(ctx context.Context, r *op.Request, in identity.Sharing) (identity.Audience, error) {
	var audience identity.Audience
	err := r.Commit(ctx, func(tx *store.Tx) error {
		row, err := Shared.Lock(ctx, tx, r.Actor, in.ID)
		if err != nil {
			return err
		}
		audience, err = in.Apply(ctx, r, tx, row.Name, row.CreatedBy, tx.ShareConnection)
		return err
	})
	return audience, err
}
