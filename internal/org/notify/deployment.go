package notify

import (
	"context"
	"fmt"

	"github.com/google/uuid"

	"sluice/internal/core/store"
)

// SendToDeploymentAdmins sends a notice that is about the whole deployment, and sets its organization and recipients.
// No organization's webhook gets it.
func (s *Service) SendToDeploymentAdmins(ctx context.Context, tx *store.Tx, notice Notice) error {
	admins, err := tx.DeploymentAdmins(ctx)
	if err != nil {
		return fmt.Errorf("list the deployment's administrators: %w", err)
	}
	notice.Private = true
	for _, admin := range admins {
		notice.Organization = admin.OrganizationID
		notice.Members = []uuid.UUID{admin.ID}
		if err := s.Send(ctx, tx, notice); err != nil {
			return err
		}
	}
	return nil
}
