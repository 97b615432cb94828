package identity

import (
	"context"
	"crypto/sha256"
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

type secretHash [sha256.Size]byte

// cachedKey is a key as the cache holds it.
type cachedKey struct {
	actor     op.Actor
	expiresAt *time.Time
	lastUse
}

// ByKey returns the actor that an API key stands for, from memory where it can. The actor's slices are shared, and
// must not be changed.
func (s *Service) ByKey(ctx context.Context, key string) (op.Actor, error) {
	if !strings.HasPrefix(strings.TrimSpace(key), keyMarker) {
		return op.Actor{}, fault.NewFrom(fault.Unauthenticated, i18n.Verbatimf("This is not a Sluice API key. Those start with %q.", keyMarker))
	}
	known, err := s.keys.Get(ctx, secretHash(Digest(key)))
	if err != nil {
		return op.Actor{}, err
	}
	actor, err := known.actorUnlessExpired()
	if err == nil {
		known.recordUse(ctx, s.db.TouchAPIKey, actor.ID)
	}
	return actor, err
}

func (s *Service) loadKey(ctx context.Context, hash secretHash) (*cachedKey, error) {
	return readKey(ctx, s.db.Queries, hash[:], uuid.Nil)
}

// readKey finds a key by its hash or by its id.
func readKey(ctx context.Context, q *db.Queries, hash []byte, id uuid.UUID) (*cachedKey, error) {
	row, err := q.APIKeyHolder(ctx, hash, id)
	if store.NoRows(err) {
		return nil, unknownKey()
	} else if err != nil {
		return nil, err
	}
	key := row.APIKey
	known := &cachedKey{expiresAt: key.ExpiresAt, actor: scopedActor(row.Member, key.Scopes)}
	known.actor.Kind, known.actor.ID, known.actor.AgentIDs = op.Key, key.ID, key.AgentIDs
	known.actor.Label = keyLabel(key.Name, row.Member)
	known.touchedAt.Store(key.LastUsedAt)
	return known, nil
}

// scopedActor is the authority that a member lends to a key or a grant: those of its scopes that their role has now.
func scopedActor(member db.Member, scopes []string) op.Actor {
	role := member.Role
	held := slices.DeleteFunc(permissionsOf(member), func(p op.Permission) bool { return !slices.Contains(scopes, string(p)) })
	return op.Actor{
		UserID:         member.ID,
		OrganizationID: member.OrganizationID,
		Email:          member.Email,
		Role:           member.Role,
		Permissions:    held,
		DecidesAll:     decidesAll(role) && slices.Contains(held, op.ApprovalsDecide),
		GroupIDs:       member.Groups,
		SeesAll:        administers(role),
	}
}

func unknownKey() error {
	return fault.NewFrom(fault.Unauthenticated, i18n.Verbatim("The API key is unknown or has been revoked."))
}

// actorUnlessExpired is the key's authority at this moment. Expiry changes no row, so no cache learns of it.
func (k *cachedKey) actorUnlessExpired() (op.Actor, error) {
	if k.expiresAt != nil && !time.Now().Before(*k.expiresAt) {
		return op.Actor{}, fault.NewFrom(fault.Unauthenticated, i18n.Verbatimf("The API key expired at %s.", k.expiresAt.UTC().Format(time.RFC3339)))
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
