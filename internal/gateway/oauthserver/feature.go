package oauthserver

import (
	"context"

	"sluice/internal/core/feature"
	"sluice/internal/core/flow"
	"sluice/internal/core/op"
	"sluice/internal/core/store/db"
)

// Feature lists what this package adds to Sluice.
func (s *Service) Feature() feature.Feature {
	return feature.Feature{
		Name:            "oauthserver",
		Operations:      s.Register,
		CleanUp:         s.CleanUp,
		CleanUpActivity: flow.TidyIdentity,
		PersonalData:    feature.Exports(s.exportPersonalData),
		Restore:         feature.Restore{Discard: dropTokens},
	}
}

type personalData struct {
	MCPClients []Grant `json:"mcp_clients"`
}

func (s *Service) exportPersonalData(ctx context.Context, person op.Actor) (personalData, error) {
	rows, err := s.DB.ClientGrantsOf(ctx, person.UserID)
	grants := op.Map(rows, func(row db.ClientGrant) Grant { return viewGrant(row, person.Email) })
	return personalData{MCPClients: grants}, err
}

// dropTokens makes every client sign in again, since any token may have been spent, rotated or taken back. Which grants
// stay depends on how the restore has ended the open calls.
func dropTokens(ctx context.Context, r *feature.Restoring) error {
	if err := r.DropClientTokens(ctx); err != nil {
		return err
	}
	return r.DropIdleClientGrants(ctx)
}
