package oauthserver

import (
	"context"
	"fmt"

	"sluice/internal/core/feature"
	"sluice/internal/core/op"
	"sluice/internal/core/store/db"
)

// Feature lists what this package adds to Sluice.
func (s *Service) Feature() feature.Feature {
	return feature.Feature{
		Name:         "oauthserver",
		Operations:   s.Register,
		CleanUp:      s.CleanUp,
		PersonalData: feature.Exports(s.exportPersonalData),
		Restore:      feature.Restore{Discard: dropTokens},
	}
}

type personalData struct {
	MCPClients []Grant `json:"mcp_clients"`
}

func (s *Service) exportPersonalData(ctx context.Context, person op.Actor) (personalData, error) {
	rows, err := s.DB.ClientGrantsOf(ctx, person.UserID)
	if err != nil {
		return personalData{}, fmt.Errorf("list the person's MCP clients: %w", err)
	}
	grants := op.Map(rows, func(row db.ClientGrant) Grant { return viewGrant(row, person.Email) })
	return personalData{MCPClients: grants}, nil
}

// dropTokens makes every client sign in again after a restore, because any token may have been used, rotated or revoked
// since the backup. A grant stays if a routine or an open call still depends on it, so the result depends on how the
// restore has ended the open calls.
func dropTokens(ctx context.Context, r *feature.Restoring) error {
	if err := r.DropClientTokens(ctx); err != nil {
		return err
	}
	return r.DropIdleClientGrants(ctx)
}
