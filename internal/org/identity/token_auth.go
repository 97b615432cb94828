package identity

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/google/uuid"

	"sluice/internal/core/fault"
	"sluice/internal/core/i18n"
	"sluice/internal/core/op"
	"sluice/internal/core/store"
	"sluice/internal/core/store/db"
)

// AccessTokenMarker starts every OAuth access token, and no API key.
const AccessTokenMarker = keyMarker + "at_"

// IsAccessToken tells an OAuth access token from an API key.
func IsAccessToken(bearer string) bool { return strings.HasPrefix(bearer, AccessTokenMarker) }

// cachedToken is an access token as the cache holds it.
type cachedToken struct {
	actor     op.Actor
	endpoint  string
	expiresAt time.Time
	lastUse
}

// ByToken returns the grant that an access token stands for at the endpoint with a path, from memory where it can. The
// actor's slices are shared, and must not be changed.
func (s *Service) ByToken(ctx context.Context, token, endpoint string) (op.Actor, error) {
	known, err := s.tokens.Get(ctx, secretHash(Digest(token)))
	switch {
	case err != nil:
		return op.Actor{}, err
	case !time.Now().Before(known.expiresAt):
		return op.Actor{}, invalidToken()
	case known.endpoint != endpoint:
		return op.Actor{}, fault.NewFrom(fault.Unauthenticated, i18n.Verbatimf("This token was issued for %s. Sign in again at this endpoint.", known.endpoint))
	}
	known.recordUse(ctx, s.db.TouchClientGrant, known.actor.ID)
	return known.actor, nil
}

func (s *Service) loadToken(ctx context.Context, hash secretHash) (*cachedToken, error) {
	token, err := s.db.AccessToken(ctx, hash[:])
	if store.NoRows(err) {
		return nil, invalidToken()
	} else if err != nil {
		return nil, err
	}
	actor, grant, err := readGrant(ctx, s.db.Queries, token.GrantID)
	if err != nil {
		return nil, err
	}
	known := &cachedToken{actor: actor, endpoint: grant.Endpoint, expiresAt: token.ExpiresAt}
	known.touchedAt.Store(grant.LastUsedAt)
	return known, nil
}

func readGrant(ctx context.Context, q *db.Queries, id uuid.UUID) (op.Actor, db.ClientGrant, error) {
	row, err := q.ClientGrantHolder(ctx, id)
	grant := row.ClientGrant
	if store.NoRows(err) {
		return op.Actor{}, grant, endedGrant()
	} else if err != nil {
		return op.Actor{}, grant, err
	}
	actor := scopedActor(row.Member, slices.DeleteFunc(slices.Clone(grant.Scopes), func(scope string) bool { return withheldFromModels(op.Permission(scope)) }))
	actor.Kind, actor.ID, actor.Label = op.OAuth, grant.ID, i18n.New("identity.client_label", "Name", grant.ClientName, "Email", row.Member.Email)
	if grant.AgentID != nil {
		actor.AgentIDs = []uuid.UUID{*grant.AgentID}
	}
	return actor, grant, nil
}

func invalidToken() error {
	return fault.NewFrom(fault.Unauthenticated, i18n.Verbatim("The token has expired or has been revoked. Refresh it, or sign in again."))
}

func endedGrant() error {
	return fault.NewFrom(fault.Unauthenticated, i18n.Verbatim("The MCP client has been disconnected, or its sign-in has expired. Sign in again."))
}
