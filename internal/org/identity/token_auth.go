package identity

import (
	"context"
	"fmt"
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

// IsAccessToken reports whether a bearer credential is an OAuth access token, rather than an API key.
func IsAccessToken(bearer string) bool { return strings.HasPrefix(bearer, AccessTokenMarker) }

// cachedToken is what the cache holds for an access token.
type cachedToken struct {
	actor     op.Actor
	endpoint  string
	expiresAt time.Time
	lastUse
}

// ByToken returns the actor that an access token stands for, if the token was issued for the endpoint with the given
// path. It answers from the cache whenever it can. The actor's slices are shared with the cache, and must not be
// changed.
func (s *Service) ByToken(ctx context.Context, token, endpoint string) (op.Actor, error) {
	cached, err := s.tokens.Get(ctx, secretHash(Digest(token)))
	if err != nil {
		return op.Actor{}, err
	}
	if !time.Now().Before(cached.expiresAt) {
		return op.Actor{}, invalidToken()
	}
	if cached.endpoint != endpoint {
		message := i18n.Verbatimf("This token was issued for %s. Sign in again at this endpoint.", cached.endpoint)
		return op.Actor{}, fault.NewFrom(fault.Unauthenticated, message)
	}
	cached.recordUse(ctx, s.db.TouchClientGrant, cached.actor.ID)
	return cached.actor, nil
}

// loadToken reads a token that is not in the cache.
func (s *Service) loadToken(ctx context.Context, hash secretHash) (*cachedToken, error) {
	token, err := s.db.AccessToken(ctx, hash[:])
	if store.NoRows(err) {
		return nil, invalidToken()
	}
	if err != nil {
		return nil, fmt.Errorf("read the access token: %w", err)
	}
	actor, grant, err := readGrant(ctx, s.db.Queries, token.GrantID)
	if err != nil {
		return nil, err
	}
	cached := &cachedToken{actor: actor, endpoint: grant.Endpoint, expiresAt: token.ExpiresAt}
	cached.touchedAt.Store(grant.LastUsedAt)
	return cached, nil
}

// readGrant returns an MCP client's grant, and the actor that the grant stands for.
func readGrant(ctx context.Context, q *db.Queries, id uuid.UUID) (op.Actor, db.ClientGrant, error) {
	row, err := q.ClientGrantHolder(ctx, id)
	if store.NoRows(err) {
		return op.Actor{}, db.ClientGrant{}, endedGrant()
	}
	if err != nil {
		return op.Actor{}, db.ClientGrant{}, fmt.Errorf("read the MCP client's grant: %w", err)
	}
	grant := row.ClientGrant
	// A model holds the grant's tokens.
	scopes := slices.DeleteFunc(slices.Clone(grant.Scopes), func(scope string) bool {
		return withheldFromModels(op.Permission(scope))
	})
	actor := scopedActor(row.Member, scopes)
	actor.Kind = op.OAuth
	actor.ID = grant.ID
	actor.Label = i18n.New("identity.client_label", "Name", grant.ClientName, "Email", row.Member.Email)
	if grant.AgentID != nil {
		actor.AgentIDs = []uuid.UUID{*grant.AgentID}
	}
	return actor, grant, nil
}

func invalidToken() error {
	message := i18n.Verbatim("The token has expired or has been revoked. Refresh it, or sign in again.")
	return fault.NewFrom(fault.Unauthenticated, message)
}

func endedGrant() error {
	message := i18n.Verbatim("The MCP client has been disconnected, or its sign-in has expired. Sign in again.")
	return fault.NewFrom(fault.Unauthenticated, message)
}
