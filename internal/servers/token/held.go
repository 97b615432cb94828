package token

import (
	"context"
	"errors"
	"sync/atomic"
	"time"

	"github.com/google/uuid"

	"sluice/internal/core/i18n"
	"sluice/internal/core/store"
	"sluice/internal/core/store/db"
)

const (
	// distrustFor is how long a server that refused a token fresh from its provider causes no further refresh.
	distrustFor = 30 * time.Second
	// maxReplacements allows for a successor that another process has replaced in its turn.
	maxReplacements = 2
)

// Error is why a grant yields no token, in a sentence that is safe to show.
type Error struct {
	Reason i18n.Message
	// Final means that only a new sign-in helps. Otherwise a try after RetryAfter may succeed.
	Final      bool
	RetryAfter time.Duration
	// AtProvider means that the provider failed or did not answer in time. Trouble in Sluice itself leaves it false.
	AtProvider bool
}

func (e *Error) Error() string { return e.Reason.String() }

// UserMessage is the error's text, for a reader of any language.
func (e *Error) UserMessage() i18n.Message { return e.Reason }

// access is one version of an access token.
type access struct {
	token             string
	version           int32
	renewAt, useUntil *time.Time
}

func accessOf(row *db.Grant, secret *Secret) *access {
	return &access{token: secret.Token.Access, version: row.Version, renewAt: row.RenewAt, useUntil: row.UseUntil}
}

func past(moment *time.Time) bool { return moment != nil && !time.Now().Before(*moment) }

// Grant is a connection's grant as one process holds it. It follows the grant's refreshes, and never a new sign-in. It
// is safe for concurrent use.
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
	// StoredClient is the organization's client that the grant was made with, if it was.
	StoredClient *uuid.UUID

	service        *Service
	connection, id uuid.UUID
	access         atomic.Pointer[access]
	asked          atomic.Int32 // the latest version whose refresh was asked for ahead of its expiry
}

// GrantsOf reads the grants of connections through q, by connection.
func (s *Service) GrantsOf(ctx context.Context, q *db.Queries, connections ...uuid.UUID) (map[uuid.UUID]*Grant, error) {
	held := map[uuid.UUID]*Grant{}
	if len(connections) == 0 {
		return held, nil
	}
	rows, err := q.GrantsOf(ctx, connections)
	for _, row := range rows {
		g := &row.Grant
		h := &Grant{
			Scopes: g.Scopes, AuthorizedBy: row.Authorizer, AuthorizerLeft: row.AuthorizerLeft, AuthorizedAt: g.AuthorizedAt,
			StoredClient: g.OauthClientID, service: s, connection: g.ConnectionID, id: g.ID,
		}
		if g.Refused {
			h.Refusal = g.Error
		} else {
			h.RefreshError = g.Error
		}
		if secret, err := s.open(place(Owner(row.OrganizationID, row.OwnerID), g.ConnectionID), g.Secret); err != nil {
			s.log.ErrorContext(ctx, "a grant cannot be read", "error", err)
			h.Refusal = errUnreadable.Reason
		} else {
			h.Secret = secret
			h.access.Store(accessOf(g, secret))
		}
		held[g.ConnectionID] = h
	}
	return held, err
}

// Use calls send with a token, and again with its successor if send reports that the server refused it. It returns an
// [*Error] if there was no token to send. Otherwise the outcome is that of the last send, a refusal included.
func (h *Grant) Use(ctx context.Context, send func(token string) (refused bool)) error {
	current, err := h.current(ctx)
	for replacements := 0; err == nil && send(current.token); replacements++ {
		if current.minted {
			// Without this pause, a server that takes none of its provider's tokens would cost a refresh with each call.
			_ = h.service.db.DistrustGrant(ctx, db.DistrustGrantParams{
				ConnectionID: h.connection, ID: h.id, Version: current.version, RetryAt: new(time.Now().Add(distrustFor)),
			})
		}
		if replacements == maxReplacements || !h.Secret.renewable() {
			return nil
		}
		if current, err = h.replace(ctx, current.version); errors.Is(err, errDistrusted) {
			return nil
		}
	}
	return err
}

// current goes on using a token that is near its expiry, while the Refresh workflow replaces it.
func (h *Grant) current(ctx context.Context) (renewal, error) {
	if !h.Refusal.IsZero() {
		return renewal{}, &Error{Reason: h.Refusal, Final: true}
	}
	held := h.access.Load()
	if past(held.useUntil) {
		return h.replace(ctx, held.version)
	}
	if past(held.renewAt) && h.asked.Swap(held.version) != held.version {
		// If this is lost, the schedule or the expiry makes up for it.
		_ = h.service.db.Transact(ctx, func(tx *store.Tx) error { return tx.Wake(ctx, workflowOf(h.connection, held.version)) })
	}
	return renewal{access: held}, nil
}

// replace returns the successor of a version that has expired or was refused.
func (h *Grant) replace(ctx context.Context, version int32) (renewal, error) {
	if held := h.access.Load(); held.version > version && !past(held.useUntil) {
		return renewal{access: held}, nil
	}
	fresh, err := h.service.refreshOnce(ctx, target{connection: h.connection, grant: h.id, version: version})
	for err == nil {
		if held := h.access.Load(); held.version >= fresh.version || h.access.CompareAndSwap(held, fresh.access) {
			break
		}
	}
	return fresh, err
}
