package identity

import (
	"context"
	"fmt"

	"github.com/google/uuid"

	"sluice/internal/core/fault"
	"sluice/internal/core/store"
	"sluice/internal/core/store/db"
	"sluice/internal/org/audit"
)

// Recover returns a password-reset link for any account, and lifts the account's sign-in throttle. It serves the
// command line and checks no permission, since its caller already has access to the database.
func (s *Service) Recover(ctx context.Context, email string) (string, error) {
	email = normalizeEmail(email)
	var link string
	err := s.db.Transact(ctx, func(tx *store.Tx) error {
		if err := lockAccess(ctx, tx); err != nil {
			return err
		}
		user, err := tx.UserByEmail(ctx, email)
		if store.NoRows(err) {
			return fault.New(fault.NotFound, "identity.no_such_account", "Address", fmt.Sprintf("%q", email))
		}
		if err != nil {
			return fmt.Errorf("read the user: %w", err)
		}
		reset, err := s.issueReset(ctx, tx, user.ID, user.Email, nil)
		if err != nil {
			return err
		}
		link = reset.URL
		if err := tx.ForgetSignInAttempts(ctx, Digest(user.Email)); err != nil {
			return fmt.Errorf("lift the sign-in throttle: %w", err)
		}
		return auditRecovery(ctx, tx, user)
	})
	return link, err
}

// auditRecovery records the recovery in every organization that the user belongs to. If the user belongs to none, the
// deployment's first organization gets the event.
func auditRecovery(ctx context.Context, tx *store.Tx, user db.User) error {
	memberships, err := tx.MembershipsOf(ctx, user.ID)
	if err != nil {
		return fmt.Errorf("list the user's memberships: %w", err)
	}
	var organizations []uuid.UUID
	for _, membership := range memberships {
		organizations = append(organizations, membership.OrganizationID)
	}
	if len(organizations) == 0 {
		first, err := tx.FirstOrganization(ctx)
		if err != nil {
			return fmt.Errorf("find the first organization: %w", err)
		}
		organizations = append(organizations, first)
	}
	for _, organization := range organizations {
		if err := audit.RecordCommand(ctx, tx, organization, "sluice recover", "recover", user); err != nil {
			return fmt.Errorf("audit the recovery: %w", err)
		}
	}
	return nil
}
