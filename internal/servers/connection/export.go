package connection

import (
	"context"
	"fmt"
	"time"

	"github.com/google/uuid"

	"sluice/internal/core/op"
	"sluice/internal/core/store/db"
)

// ExportedAccount is a personal connection in its owner's data export. It has only the host of the URL, since the rest
// may carry a key.
type ExportedAccount struct {
	ID             uuid.UUID `json:"id"`
	OrganizationID uuid.UUID `json:"organization_id" doc:"The one that it was connected through."`
	Name           string    `json:"name"`
	Label          string    `json:"label"`
	Host           string    `json:"host"`
	CatalogKey     string    `json:"catalog_key"`
	AuthType       AuthType  `json:"auth_type"`
	SignIn         *SignIn   `json:"sign_in,omitzero"`
	AllowedTools   Allowlist `json:"allowed_tools"`
	IsEnabled      bool      `json:"is_enabled"`
	CreatedAt      time.Time `json:"created_at"`
}

// exportAccounts lists a person's own accounts, in every organization.
func (s *Service) exportAccounts(ctx context.Context, person uuid.UUID) ([]ExportedAccount, error) {
	rows, err := s.db.ConnectionsOwnedBy(ctx, person)
	if err != nil {
		return nil, fmt.Errorf("list the person's connections: %w", err)
	}
	grants, err := s.grantsOf(ctx, s.db.Queries, rows)
	if err != nil {
		return nil, err
	}
	accounts := op.Map(rows, func(row db.Connection) ExportedAccount {
		return ExportedAccount{
			ID:             row.ID,
			OrganizationID: row.OrganizationID,
			Name:           row.Name,
			Label:          row.Label,
			Host:           hostOf(&row),
			CatalogKey:     row.CatalogKey,
			AuthType:       row.AuthType,
			SignIn:         viewSignIn(grants[row.ID]),
			AllowedTools:   row.AllowedTools,
			IsEnabled:      row.IsEnabled,
			CreatedAt:      row.CreatedAt,
		}
	})
	return accounts, nil
}
