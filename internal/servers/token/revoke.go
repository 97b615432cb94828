package token

import (
	"context"
	"errors"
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

// Delete deletes a connection's grant, if it has one, and has its token revoked once that has committed.
func (s *Service) Delete(ctx context.Context, tx *store.Tx, connection *db.Connection) error {
	deleted, err := tx.DeleteGrant(ctx, connection.ID)
	if len(deleted) == 0 {
		return err
	}
	secret, err := s.open(place(Owner(connection.OrganizationID, connection.OwnerID), connection.ID), deleted[0])
	if err != nil {
		s.log.WarnContext(ctx, "a grant that cannot be read is deleted without being revoked", "error", err)
		return nil
	}
	return s.QueueRevocation(ctx, tx, connection.OrganizationID, connection.ID, secret)
}

// QueueRevocation has a token revoked that will not be stored, unless the connection has a grant: at some providers that would
// end with it.
func (s *Service) QueueRevocation(ctx context.Context, tx *store.Tx, organization, connection uuid.UUID, secret *Secret) error {
	if _, err := tx.Grant(ctx, connection); !store.NoRows(err) {
		return err
	}
	id := store.NewID()
	sealed, err := s.seal(revocationPlace(organization, id), secret)
	if err != nil {
		return err
	}
	if err := tx.CreateRevocation(ctx, id, organization, sealed); err != nil {
		return err
	}
	return tx.Wake(ctx, flow.Message{Workflow: flow.Revoke, Subject: id.String()})
}

// Revoke is one try at telling a provider. The token is forgotten after the last, whatever the provider said.
func (s *Service) Revoke(ctx context.Context, id uuid.UUID) (flow.Step, error) {
	row, err := s.db.TryRevocation(ctx, id)
	if store.NoRows(err) {
		return flow.Step{Done: true}, nil
	} else if err != nil {
		return flow.Step{}, err
	}
	secret, err := s.open(revocationPlace(row.OrganizationID, id), row.Secret)
	if err == nil {
		err = s.protocol.Revoke(ctx, secret.Provider, secret.Client, secret.Token)
	}
	if failure, ok := errors.AsType[*oauth.Error](err); ok && failure.Passing() && row.Tries < maxRevocationTries {
		return flow.Step{Wait: revocationBackoff << row.Tries}, nil
	} else if err != nil {
		s.log.WarnContext(ctx, "a deleted connection's token was not revoked at its provider", "error", err)
	}
	return flow.Step{Done: true}, s.db.DeleteRevocation(ctx, id)
}

// CleanUp forgets the tokens whose Revoke workflow was lost.
func (s *Service) CleanUp(ctx context.Context) error { return s.db.DeleteOldRevocations(ctx) }
