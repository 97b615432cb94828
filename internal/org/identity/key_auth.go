package identity

import (
	"context"
	"crypto/sha256"
	"fmt"
	"strings"
	"time"

	"github.com/google/uuid"

	"sluice/internal/core/fault"
	"sluice/internal/core/i18n"
	"sluice/internal/core/op"
	"sluice/internal/core/store"
	"sluice/internal/core/store/db"
)

// secretHash is the digest of an API key or an access token, in a form that can index a cache.
type secretHash [sha256.Size]byte

// cachedKey is what the cache holds for an API key.
type cachedKey struct {
	actor     op.Actor
	expiresAt *time.Time
	lastUse
}

// ByKey returns the actor that an API key stands for. It runs on every tool call, so it answers from the cache whenever
// it can. The actor's slices are shared with the cache, and must not be changed.
func (s *Service) ByKey(ctx context.Context, key string) (op.Actor, error) {
	if !strings.HasPrefix(strings.TrimSpace(key), keyMarker) {
		message := i18n.Verbatimf("This is not a Sluice API key. Those start with %q.", keyMarker)
		return op.Actor{}, fault.NewFrom(fault.Unauthenticated, message)
	}
	cached, err := s.keys.Get(ctx, secretHash(Digest(key)))
	if err != nil {
		return op.Actor{}, err
	}
	actor, err := cached.actorUnlessExpired()
	if err != nil {
		return op.Actor{}, err
	}
	cached.recordUse(ctx, s.db.TouchAPIKey, actor.ID)
	return actor, nil
}

// loadKey reads a key that is not in the cache.
func (s *Service) loadKey(ctx context.Context, hash secretHash) (*cachedKey, error) {
	return readKey(ctx, s.db.Queries, hash[:], uuid.Nil)
}

// readKey finds a key by its hash or by its id.
func readKey(ctx context.Context, q *db.Queries, hash []byte, id uuid.UUID) (*cachedKey, error) {
	row, err := q.APIKeyHolder(ctx, hash, id)
	if store.NoRows(err) {
		return nil, unknownKey()
	}
	if err != nil {
		return nil, fmt.Errorf("read the API key: %w", err)
	}
	key := row.APIKey
	actor := scopedActor(row.Member, key.Scopes)
	actor.Kind = op.Key
	actor.ID = key.ID
	actor.AgentIDs = key.AgentIDs
	actor.Label = keyLabel(key.Name, row.Member)

	cached := &cachedKey{actor: actor, expiresAt: key.ExpiresAt}
	cached.touchedAt.Store(key.LastUsedAt)
	return cached, nil
}

func unknownKey() error {
	return fault.NewFrom(fault.Unauthenticated, i18n.Verbatim("The API key is unknown or has been revoked."))
}

// actorUnlessExpired returns the key's actor, or refuses an expired key. Expiry changes no row, so nothing invalidates
// the cache, and the time must be checked on each use.
func (k *cachedKey) actorUnlessExpired() (op.Actor, error) {
	expired := k.expiresAt != nil && !time.Now().Before(*k.expiresAt)
	if expired {
		message := i18n.Verbatimf("The API key expired at %s.", k.expiresAt.UTC().Format(time.RFC3339))
		return op.Actor{}, fault.NewFrom(fault.Unauthenticated, message)
	}
	return k.actor, nil
}

// keyLabel names a key together with its holder.
func keyLabel(name string, holder db.Member) i18n.Message {
	if holder.ServiceAccount {
		return i18n.New("identity.service_key_label", "Name", name, "Holder", holder.Name)
	}
	return i18n.New("identity.key_label", "Name", name, "Email", holder.Email)
}
