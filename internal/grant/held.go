package grant

import (
	"context"
	"sync/atomic"
	"time"

	"github.com/google/uuid"

	"sluice/internal/store"
)

// distrustFor is how long a server that refused a token fresh from its provider causes no further refresh.
const distrustFor = 30 * time.Second

// Error is why a grant yields no token, in a sentence that is safe to show.
type Error struct {
	Reason string
	// Final means that only a new sign-in helps. Otherwise a try after RetryAfter may succeed.
	Final      bool
	RetryAfter time.Duration
}

func (e *Error) Error() string { return e.Reason }

// Access is one version of an access token.
type Access struct {
	Token             string
	version           int32
	renewAt, useUntil *time.Time
}

func accessOf(row *store.Grant, secret *Secret) *Access {
	return &Access{Token: secret.Token.Access, version: row.Version, renewAt: row.RenewAt, useUntil: row.UseUntil}
}

func past(moment *time.Time) bool { return moment != nil && !time.Now().Before(*moment) }

// Held is a connection's grant as one process holds it. It follows the grant's refreshes, and never a new sign-in. It
// is safe for concurrent use.
type Held struct {
	Scopes       []string
	AuthorizedBy string
	// AuthorizerLeft says that the person who signed in is no longer a member.
	AuthorizerLeft bool
	AuthorizedAt   time.Time
	// Refusal is why the grant has ended, if it has.
	Refusal string
	// Secret is as it was when the grant was read. It is nil if it cannot be opened.
	Secret *Secret
	// StoredClient is the organization's client that the grant was made with, if it was.
	StoredClient *uuid.UUID

	service        *Service
	connection, id uuid.UUID
	access         atomic.Pointer[Access]
	asked          atomic.Int32 // the latest version whose refresh was asked for ahead of its expiry
	distrustEnds   atomic.Pointer[time.Time]
}

// Of reads the grants of connections through q, by connection.
func (s *Service) Of(ctx context.Context, q *store.Queries, connections ...uuid.UUID) (map[uuid.UUID]*Held, error) {
	held := map[uuid.UUID]*Held{}
	if len(connections) == 0 {
		return held, nil
	}
	rows, err := q.GrantsOf(ctx, connections)
	for _, row := range rows {
		g := &row.Grant
		h := &Held{
			Scopes: g.Scopes, AuthorizedBy: row.Authorizer, AuthorizerLeft: row.AuthorizerLeft, AuthorizedAt: g.AuthorizedAt,
			StoredClient: g.OauthClientID, service: s, connection: g.ConnectionID, id: g.ID,
		}
		if g.Refused {
			h.Refusal = g.Error
		}
		if secret, err := s.open(place(Owner(row.OrganizationID, row.OwnerID), g.ConnectionID), g.Secret); err != nil {
			s.log.ErrorContext(ctx, "a grant cannot be read", "error", err)
			h.Refusal = "The stored sign-in cannot be read."
		} else {
			h.Secret = secret
			h.access.Store(accessOf(g, secret))
		}
		held[g.ConnectionID] = h
	}
	return held, err
}

// Access returns a token to send. One that is near its expiry is used while the Refresh workflow replaces it. The
// error is an [*Error].
func (h *Held) Access(ctx context.Context) (*Access, error) {
	if h.Refusal != "" {
		return nil, &Error{Reason: h.Refusal, Final: true}
	}
	access := h.access.Load()
	if past(access.useUntil) {
		return h.Replace(ctx, access)
	}
	if past(access.renewAt) && h.asked.Swap(access.version) != access.version {
		// If this is lost, the schedule or the expiry makes up for it.
		_ = h.service.db.Transact(ctx, func(tx *store.Tx) error { return tx.Wake(ctx, workflowOf(h.connection, access.version)) })
	}
	return access, nil
}

// Replace returns the successor of a token that has expired or was refused. The error is an [*Error].
func (h *Held) Replace(ctx context.Context, old *Access) (*Access, error) {
	if current := h.access.Load(); current.version > old.version && !past(current.useUntil) {
		return current, nil
	}
	fresh, err := h.service.refreshOnce(ctx, target{connection: h.connection, grant: h.id, version: old.version})
	if err != nil {
		return nil, err
	}
	for {
		current := h.access.Load()
		if current.version >= fresh.version || h.access.CompareAndSwap(current, fresh) {
			return fresh, nil
		}
	}
}

// WorthReplacing reports whether a refresh might help with a token that the server refused.
func (h *Held) WorthReplacing() bool {
	ends := h.distrustEnds.Load()
	return h.Secret.renewable() && (ends == nil || past(ends))
}

// Distrust notes that the server refused a replacement too. Without it, every call would spend a refresh token.
func (h *Held) Distrust() { h.distrustEnds.Store(new(time.Now().Add(distrustFor))) }
