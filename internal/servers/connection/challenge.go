package connection

import (
	"context"
	"errors"

	"github.com/google/uuid"

	"sluice/internal/client/mcp"
	"sluice/internal/client/oauth"
	"sluice/internal/core/i18n"
	"sluice/internal/core/store"
	"sluice/internal/core/store/db"
	"sluice/internal/core/vault"
	"sluice/internal/servers/token"
)

// handleRefusal adds the sign-in link to a refusal that signing in may lift, and stores the server's challenge for that
// sign-in. It returns any other error, or nil, unchanged.
func (s *Service) handleRefusal(ctx context.Context, account *Account, err error) error {
	failure, fromServer := errors.AsType[*mcp.Error](err)
	if !fromServer {
		return err
	}
	if failure.Kind != mcp.Unauthorized && failure.Kind != mcp.Forbidden {
		return err
	}
	challenge := oauth.ParseChallenge(failure.Challenge)
	switch {
	case account.authType == AuthOAuth && challenge.Error == "insufficient_scope":
		s.recordChallenge(ctx, account, challenge)
		return i18n.Wrap(err, i18n.Join(i18n.New("connection.wants_wider_access"), s.signInAdvice(account)))
	case account.authType == AuthOAuth && failure.Kind == mcp.Unauthorized:
		return i18n.Wrap(err, s.signInAdvice(account))
	case account.authType == AuthNone && failure.Kind == mcp.Unauthorized:
		s.recordChallenge(ctx, account, challenge)
		return i18n.Wrap(err, s.signInAdvice(account))
	}
	return err
}

// recordChallenge stores what a server asked for, and asks for authorization if the challenge is new. It only logs its
// own failure, since the caller must hear of the server's refusal.
func (s *Service) recordChallenge(ctx context.Context, account *Account, challenge oauth.Challenge) {
	err := s.db.Transact(ctx, func(tx *store.Tx) error {
		sealedMetadata := s.vault.Seal(metadataPlace(account.owner, account.ID), []byte(challenge.ResourceMetadata))
		updated, err := tx.RecordChallenge(ctx, db.RecordChallengeParams{
			ID:                     account.ID,
			Generation:             account.Generation,
			Scopes:                 append([]string{}, challenge.Scopes...),
			SealedResourceMetadata: sealedMetadata,
		})
		if err != nil {
			return err
		}
		if updated == 0 {
			return nil
		}
		return s.AskForAuthorization(ctx, tx, account.ID, i18n.New("connection.request_refused"))
	})
	if err != nil && ctx.Err() == nil {
		s.log.WarnContext(ctx, "a server's challenge could not be stored", "connection", account.ID, "error", err)
	}
}

// LastChallenge is what the server asked for when it last refused a request.
func (s *Service) LastChallenge(row *db.Connection) oauth.Challenge {
	owner := token.Owner(row.OrganizationID, row.OwnerID)
	// If there is no readable hint, a sign-in looks for the metadata at the well-known addresses.
	hint, _ := s.vault.Open(metadataPlace(owner, row.ID), row.SealedResourceMetadata)
	return oauth.Challenge{ResourceMetadata: string(hint), Scopes: row.WantedScopes}
}

// metadataPlace is where the URL of a server's OAuth metadata is sealed. That URL usually repeats the server's path,
// which may hold a key.
func metadataPlace(owner vault.Owner, id uuid.UUID) vault.Place {
	return vault.Place{Owner: owner, Row: id, Field: "connections.sealed_resource_metadata"}
}
