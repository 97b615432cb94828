package identity

import (
	"context"
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"github.com/google/uuid"

	"sluice/internal/fault"
	"sluice/internal/op"
	"sluice/internal/store"
)

const (
	touchInterval = time.Minute
	touchTimeout  = 5 * time.Second
)

type keyHash [sha256.Size]byte

// knownKey is a key as the cache holds it.
type knownKey struct {
	actor     op.Actor
	expiresAt *time.Time
	touchedAt atomic.Pointer[time.Time]
}

// ByKey returns the actor that an API key stands for, from memory where it can. The actor's slices are shared, and
// must not be changed.
func (s *Service) ByKey(ctx context.Context, key string) (op.Actor, error) {
	if !strings.HasPrefix(strings.TrimSpace(key), keyMark) {
		return op.Actor{}, fault.New(fault.Unauthenticated, "This is not a Sluice API key. Those start with %q.", keyMark)
	}
	known, err := s.keys.Get(ctx, keyHash(digest(key)))
	if err != nil {
		return op.Actor{}, err
	}
	actor, err := known.present()
	if err == nil && known.claimTouch() {
		go s.touch(context.WithoutCancel(ctx), actor.ID)
	}
	return actor, err
}

func (s *Service) loadKey(ctx context.Context, hash keyHash) (*knownKey, error) {
	return readKey(ctx, s.db.Queries, hash[:], uuid.Nil)
}

// readKey finds a key by its hash or by its id.
func readKey(ctx context.Context, q *store.Queries, hash []byte, id uuid.UUID) (*knownKey, error) {
	row, err := q.APIKeyHolder(ctx, hash, id)
	if store.NoRows(err) {
		return nil, unknownKey()
	} else if err != nil {
		return nil, err
	}
	key, member, role := row.APIKey, row.Member, Role(row.Member.Role)
	held := slices.DeleteFunc(permissionsOf(member), func(p op.Permission) bool { return !slices.Contains(key.Scopes, string(p)) })
	known := &knownKey{expiresAt: key.ExpiresAt, actor: op.Actor{
		Kind:           op.Key,
		ID:             key.ID,
		UserID:         key.UserID,
		OrganizationID: key.OrganizationID,
		Email:          member.Email,
		Label:          fmt.Sprintf("%s (key of %s)", key.Name, nameOf(member)),
		Role:           member.Role,
		Permissions:    held,
		DecidesAll:     role.decidesAll() && slices.Contains(held, op.ApprovalsDecide),
		GroupIDs:       member.Groups,
		SeesAll:        role.administers(),
		AgentIDs:       key.AgentIDs,
	}}
	known.touchedAt.Store(key.LastUsedAt)
	return known, nil
}

func unknownKey() error {
	return fault.New(fault.Unauthenticated, "The API key is unknown or has been revoked.")
}

// present is the key's authority at this moment. Expiry changes no row, so no cache learns of it.
func (k *knownKey) present() (op.Actor, error) {
	if k.expiresAt != nil && !time.Now().Before(*k.expiresAt) {
		return op.Actor{}, fault.New(fault.Unauthenticated, "The API key expired at %s.", k.expiresAt.UTC().Format(time.RFC3339))
	}
	return k.actor, nil
}

// claimTouch is true for one caller in each interval.
func (k *knownKey) claimTouch() bool {
	last := k.touchedAt.Load()
	return (last == nil || time.Since(*last) >= touchInterval) && k.touchedAt.CompareAndSwap(last, new(time.Now()))
}

func (s *Service) touch(ctx context.Context, key uuid.UUID) {
	ctx, cancel := context.WithTimeout(ctx, touchTimeout)
	defer cancel()
	// Nothing depends on the time of last use, and the next interval tries again.
	_ = s.db.TouchAPIKey(ctx, key)
}
