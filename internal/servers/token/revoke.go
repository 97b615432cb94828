package token

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/google/uuid"

	"sluice/internal/client/oauth"
	"sluice/internal/core/flow"
	"sluice/internal/core/store"
	"sluice/internal/core/store/db"
	"sluice/internal/core/vault"
)

const (
	maxRevocationTries = 5
	revocationBackoff  = 10 * time.Second
)

func revocationPlace(organization, id uuid.UUID) vault.Place {
	return vault.Place{Owner: vault.Organization(organization), Row: id, Field: "revocations.secret"}
}

// Delete deletes a connection's grant, if it has one. The token is revoked after the transaction has committed.
func (s *Service) Delete(ctx context.Context, tx *store.Tx, connection *db.Connection) error {
	deleted, err := tx.DeleteGrant(ctx, connection.ID)
	if err != nil {
		return fmt.Errorf("delete the grant: %w", err)
	}
	if len(deleted) == 0 {
		return nil
	}
	secret, err := s.open(grantPlace(connection.OrganizationID, connection.OwnerID, connection.ID), deleted[0])
	if err != nil {
		s.log.WarnContext(ctx, "a grant that cannot be read is deleted without being revoked", "error", err)
		return nil
	}
	return s.QueueRevocation(ctx, tx, connection.OrganizationID, connection.ID, secret)
}

// QueueRevocation starts the Revoke workflow for a token that will not be kept. It does nothing if the connection has a
// grant, because at some providers revoking the token would end that grant too.
func (s *Service) QueueRevocation(
	ctx context.Context, tx *store.Tx, organization, connection uuid.UUID, secret *Secret,
) error {
	_, err := tx.Grant(ctx, connection)
	if err == nil {
		return nil
	}
	if !store.NoRows(err) {
		return fmt.Errorf("look for another grant: %w", err)
	}

	id := store.NewID()
	sealed, err := s.seal(revocationPlace(organization, id), secret)
	if err != nil {
		return err
	}
	if err := tx.CreateRevocation(ctx, id, organization, sealed); err != nil {
		return fmt.Errorf("store the revocation: %w", err)
	}
	return tx.Wake(ctx, flow.Message{Workflow: flow.Revoke, Subject: id.String()})
}

// Revoke is one try of the Revoke workflow. After the last try the token is forgotten, whatever the provider said.
func (s *Service) Revoke(ctx context.Context, id uuid.UUID) (flow.Step, error) {
	done := flow.Step{Done: true}
	row, err := s.db.TryRevocation(ctx, id)
	if store.NoRows(err) {
		return done, nil
	}
	if err != nil {
		return flow.Step{}, fmt.Errorf("read the revocation: %w", err)
	}

	if err := s.revokeAtProvider(ctx, &row); err != nil {
		failure, fromProvider := errors.AsType[*oauth.Error](err)
		if fromProvider && failure.Passing() && row.Tries < maxRevocationTries {
			return flow.Step{Wait: revocationBackoff << row.Tries}, nil
		}
		s.log.WarnContext(ctx, "a deleted connection's token was not revoked at its provider", "error", err)
	}
	if err := s.db.DeleteRevocation(ctx, id); err != nil {
		return done, fmt.Errorf("delete the revocation: %w", err)
	}
	return done, nil
}

func (s *Service) revokeAtProvider(ctx context.Context, row *db.Revocation) error {
	secret, err := s.open(revocationPlace(row.OrganizationID, row.ID), row.Secret)
	if err != nil {
		return err
	}
	return s.protocol.Revoke(ctx, secret.Provider, secret.Client, secret.Token)
}

// CleanUp forgets the tokens whose Revoke workflow was lost.
func (s *Service) CleanUp(ctx context.Context) error { return s.db.DeleteOldRevocations(ctx) }
