package token

import (
	"context"
	"errors"
	"fmt"
	"sync/atomic"
	"time"

	"github.com/google/uuid"

	"sluice/internal/core/flow"
	"sluice/internal/core/i18n"
	"sluice/internal/core/store"
	"sluice/internal/core/store/db"
)

const (
	// refreshPause is how long a grant is not refreshed after its server has refused a token that was just issued.
	refreshPause = 30 * time.Second
	// maxReplacements is how often one request's token is replaced. The second time allows for a successor that another
	// process has already replaced.
	maxReplacements = 2
)

// Grant is a connection's OAuth grant, as one process holds it. It follows the grant's refreshes, but never a new
// sign-in. It is safe for concurrent use.
type Grant struct {
	Scopes       []string
	AuthorizedBy string
	// AuthorizerLeft says that the person who signed in is no longer a member.
	AuthorizerLeft bool
	AuthorizedAt   time.Time
	// Refusal is why the grant has ended, if it has.
	Refusal i18n.Message
	// RefreshError is why the last refresh failed, if it will be tried again.
	RefreshError i18n.Message
	// Secret is as it was when the grant was read. It is nil if it cannot be opened.
	Secret *Secret
	// StoredClient is the organization's OAuth client, if the grant was made with it.
	StoredClient *uuid.UUID

	service        *Service
	connection, id uuid.UUID
	// latest is the newest access token that this Grant has seen.
	latest atomic.Pointer[accessToken]
	// reportedVersion is the last version that this Grant reported to the Refresh workflow as due.
	reportedVersion atomic.Int32
}

// accessToken is one version of a grant's access token.
type accessToken struct {
	value   string
	version int32
	// Either time may be nil, which means never.
	renewAt, useUntil *time.Time
}

func accessTokenOf(row *db.Grant, secret *Secret) *accessToken {
	return &accessToken{value: secret.Token.Access, version: row.Version, renewAt: row.RenewAt, useUntil: row.UseUntil}
}

// usableToken is an access token to send, with where it came from.
type usableToken struct {
	*accessToken
	// justIssued says that this process has just got the token from the provider.
	justIssued bool
}

// hasPassed is false for a nil moment.
func hasPassed(moment *time.Time) bool { return moment != nil && !time.Now().Before(*moment) }

// GrantsOf reads the grants of connections through q, by connection. A connection with no grant is left out.
func (s *Service) GrantsOf(ctx context.Context, q *db.Queries, connections ...uuid.UUID) (map[uuid.UUID]*Grant, error) {
	grants := map[uuid.UUID]*Grant{}
	if len(connections) == 0 {
		return grants, nil
	}
	rows, err := q.GrantsOf(ctx, connections)
	if err != nil {
		return nil, fmt.Errorf("read the grants: %w", err)
	}
	for _, row := range rows {
		grants[row.Grant.ConnectionID] = s.newGrant(ctx, &row)
	}
	return grants, nil
}

// newGrant opens a stored grant. If the secret cannot be opened, the grant counts as ended.
func (s *Service) newGrant(ctx context.Context, row *db.GrantsOfRow) *Grant {
	stored := &row.Grant
	grant := &Grant{
		Scopes:         stored.Scopes,
		AuthorizedBy:   row.Authorizer,
		AuthorizerLeft: row.AuthorizerLeft,
		AuthorizedAt:   stored.AuthorizedAt,
		StoredClient:   stored.OauthClientID,
		service:        s,
		connection:     stored.ConnectionID,
		id:             stored.ID,
	}
	if stored.Refused {
		grant.Refusal = stored.Error
	} else {
		grant.RefreshError = stored.Error
	}
	secret, err := s.open(grantPlace(row.OrganizationID, row.OwnerID, stored.ConnectionID), stored.Secret)
	if err != nil {
		s.log.ErrorContext(ctx, "a grant cannot be read", "error", err)
		grant.Refusal = errUnreadable.Reason
		return grant
	}
	grant.Secret = secret
	grant.latest.Store(accessTokenOf(stored, secret))
	return grant
}

// Use calls send with an access token. If send reports that the server refused the token, Use calls it again with the
// token's successor.
//
// Use returns an [*Error] if there was no token to send. Otherwise it returns nil, and the outcome is that of the last
// send, even if that was a refusal.
func (g *Grant) Use(ctx context.Context, send func(token string) (refused bool)) error {
	current, err := g.currentToken(ctx)
	if err != nil {
		return err
	}
	for replacements := 0; ; replacements++ {
		refused := send(current.value)
		if !refused {
			return nil
		}
		if current.justIssued {
			g.pauseRefreshes(ctx, current.version)
		}
		if replacements == maxReplacements || !g.Secret.renewable() {
			return nil
		}
		current, err = g.successorOf(ctx, current.version)
		if errors.Is(err, errRefreshPaused) {
			return nil
		}
		if err != nil {
			return err
		}
	}
}

// pauseRefreshes keeps a server that accepts none of its provider's tokens from costing a refresh with every call.
func (g *Grant) pauseRefreshes(ctx context.Context, version int32) {
	// If this fails, the only cost is one more refresh.
	_ = g.service.db.PauseGrantRefresh(ctx, db.PauseGrantRefreshParams{
		ConnectionID: g.connection,
		ID:           g.id,
		Version:      version,
		RetryAt:      new(time.Now().Add(refreshPause)),
	})
}

// currentToken returns the token to send. It waits for a refresh only if the token has expired. A token that is merely
// due stays in use while the Refresh workflow replaces it.
func (g *Grant) currentToken(ctx context.Context) (usableToken, error) {
	if !g.Refusal.IsZero() {
		return usableToken{}, &Error{Reason: g.Refusal, Final: true}
	}
	latest := g.latest.Load()
	if hasPassed(latest.useUntil) {
		return g.successorOf(ctx, latest.version)
	}
	if hasPassed(latest.renewAt) {
		g.reportDue(ctx, latest.version)
	}
	return usableToken{accessToken: latest}, nil
}

// reportDue tells the Refresh workflow that a token which is due is in use, unless this Grant has already done so. The
// workflow is slower to renew a short-lived token that nobody uses.
func (g *Grant) reportDue(ctx context.Context, version int32) {
	alreadyReported := g.reportedVersion.Swap(version) == version
	if alreadyReported {
		return
	}
	// If this fails, the token is refreshed when the workflow's timer fires, or when it expires.
	_ = g.service.db.Transact(ctx, func(tx *store.Tx) error {
		return tx.Signal(ctx, flow.Refresh, flow.TokenDue, g.connection)
	})
}

// successorOf returns the token that follows a version that has expired or was refused.
func (g *Grant) successorOf(ctx context.Context, version int32) (usableToken, error) {
	if latest := g.latest.Load(); latest.version > version && !hasPassed(latest.useUntil) {
		return usableToken{accessToken: latest}, nil
	}
	fresh, err := g.service.sharedRefresh(ctx, grantVersion{connection: g.connection, grant: g.id, version: version})
	if err != nil {
		return usableToken{}, err
	}
	g.remember(fresh.accessToken)
	return fresh, nil
}

// remember makes a token the latest, unless another goroutine has stored the same version or a newer version.
func (g *Grant) remember(fresh *accessToken) {
	for {
		latest := g.latest.Load()
		if latest.version >= fresh.version {
			return
		}
		if g.latest.CompareAndSwap(latest, fresh) {
			return
		}
	}
}
