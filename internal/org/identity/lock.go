package identity

import (
	"context"
	"fmt"

	"sluice/internal/core/op"
	"sluice/internal/core/store"
)

// lockAccess makes a transaction wait for every other transaction that changes who has access. Some rules span several
// rows and organizations: the last owner must stay, and a reset link must not survive when its user joins another
// organization. Such changes are rare, so one lock for the whole deployment is enough.
func lockAccess(ctx context.Context, tx *store.Tx) error { return tx.Lock(ctx, "identity") }

// commitLocked commits a request's change under the access lock.
func commitLocked(ctx context.Context, r *op.Request, change func(tx *store.Tx) error) error {
	return r.Commit(ctx, func(tx *store.Tx) error {
		if err := lockAccess(ctx, tx); err != nil {
			return err
		}
		return change(tx)
	})
}

// commitWithPermission commits a change under the access lock, if the actor still has the permission once the lock is
// taken. Without this second check, a request that is in flight while its sender is demoted could hand out the role
// that they have just lost. The change receives the actor's current authority.
func commitWithPermission(
	ctx context.Context, r *op.Request, permission op.Permission, change func(tx *store.Tx, actor op.Actor) error,
) error {
	return commitLocked(ctx, r, func(tx *store.Tx) error {
		actor, err := Authority(ctx, tx.Queries, r.Actor.CredentialKind(), r.Actor.ID, r.Actor.OrganizationID)
		if err != nil {
			return err
		}
		if !actor.Can(permission) {
			return op.Lacks(permission)
		}
		return change(tx, actor)
	})
}

// CommitInSession commits a change that hands out a credential, if the person's session still exists under the access
// lock. A password reset or a removal then either comes first, and the change is refused, or comes second, and finds
// the new credential to revoke.
func CommitInSession(ctx context.Context, r *op.Request, change func(tx *store.Tx) error) error {
	return commitLocked(ctx, r, func(tx *store.Tx) error {
		exists, err := tx.IsSession(ctx, r.Actor.SessionID)
		if err != nil {
			return fmt.Errorf("check the session: %w", err)
		}
		if !exists {
			return ErrNoSession
		}
		return change(tx)
	})
}
