package identity

import (
	"context"
	"fmt"
	"slices"

	"github.com/google/uuid"

	"sluice/internal/core/fault"
	"sluice/internal/core/i18n"
	"sluice/internal/core/op"
	"sluice/internal/core/store"
	"sluice/internal/core/store/db"
)

// Authority reads what a caller may do now through q, which may be a transaction. It refuses with
// fault.Unauthenticated once the key, the grant or the membership has ended.
func Authority(ctx context.Context, q *db.Queries, kind op.ActorKind, id, organization uuid.UUID) (op.Actor, error) {
	switch kind {
	case op.Person:
		member, err := q.Member(ctx, organization, id)
		if store.NoRows(err) || member.ServiceAccount {
			return op.Actor{}, fault.New(fault.Unauthenticated, "identity.no_longer_member")
		} else if err != nil {
			return op.Actor{}, err
		}
		return signedInActor(ctx, q, member)
	case op.Run:
		return runAuthority(ctx, q, id, organization)
	case op.Job:
		return jobAuthority(ctx, q, id, organization)
	case op.Key:
		key, err := readKey(ctx, q, nil, id)
		if err != nil {
			return op.Actor{}, err
		}
		if key.actor.OrganizationID != organization {
			return op.Actor{}, unknownKey()
		}
		return key.actorUnlessExpired()
	case op.OAuth:
		actor, _, err := readGrant(ctx, q, id)
		if err == nil && actor.OrganizationID != organization {
			return op.Actor{}, endedGrant()
		}
		return actor, err
	}
	return op.Actor{}, fmt.Errorf("identity: no authority is known for an actor of kind %q", kind)
}

// DelegateAuthority is what an agent may do with the platform's tools for a caller. That is never more than the caller's
// own credential allows: the scopes and the agents of a key or a grant, or the role of a person. For a run, the
// credential is the one that started it.
func DelegateAuthority(ctx context.Context, q *db.Queries, kind op.ActorKind, id, organization uuid.UUID) (op.Actor, error) {
	var depth int32
	if kind == op.Run {
		row, err := findOpenRun(ctx, q, id, organization)
		if err != nil {
			return op.Actor{}, err
		}
		kind = row.Run.StarterKind
		id = row.Run.StarterID
		depth = row.Run.Depth
	}
	actor, err := Authority(ctx, q, kind, id, organization)
	if err != nil {
		return op.Actor{}, err
	}
	actor.Kind = op.Delegate
	actor.DelegateOf = kind
	actor.Depth = depth + 1
	actor.DeploymentAdmin = false
	actor.DecidesAll = false
	actor.Permissions = slices.DeleteFunc(actor.Permissions, withheldFromModels)
	return actor, nil
}

// withheldFromModels is true of the permissions with which a model could open its own gate.
func withheldFromModels(p op.Permission) bool {
	return p == op.ApprovalsDecide || p == op.APIKeysCreate
}

func findOpenRun(ctx context.Context, q *db.Queries, id, organization uuid.UUID) (db.OpenRunRow, error) {
	row, err := q.OpenRun(ctx, organization, id)
	if store.NoRows(err) {
		return row, fault.New(fault.Unauthenticated, "identity.run_ended")
	}
	return row, err
}

// runAuthority is as much of its starter's as it takes to call one agent's tools.
func runAuthority(ctx context.Context, q *db.Queries, id, organization uuid.UUID) (op.Actor, error) {
	row, err := findOpenRun(ctx, q, id, organization)
	if err != nil {
		return op.Actor{}, err
	}
	run := row.Run
	actor, err := Authority(ctx, q, run.StarterKind, run.StarterID, organization)
	if err != nil {
		return op.Actor{}, err
	}
	actor.Permissions = slices.DeleteFunc(actor.Permissions, func(p op.Permission) bool {
		return p != op.AgentsRun && (p != op.AccountsUse || !run.ForPerson)
	})
	actor.Kind, actor.ID, actor.Label, actor.AgentIDs = op.Run, id, i18n.New("identity.run_label", "Caller", run.Starter), []uuid.UUID{row.AgentID}
	actor.DecidesAll, actor.DeploymentAdmin = false, false
	actor.PinnedAgent = &op.PinnedAgent{
		Spec: row.Spec, Version: run.AgentVersion, DraftRevision: run.DraftRevision, Account: run.AccountID, Generation: run.AccountGeneration,
	}
	return actor, nil
}

func personActor(member db.Member) op.Actor {
	role := member.Role
	return op.Actor{
		Kind:            op.Person,
		ID:              member.ID,
		UserID:          member.ID,
		OrganizationID:  member.OrganizationID,
		Email:           member.Email,
		Label:           i18n.Verbatim(member.Email),
		Role:            member.Role,
		Permissions:     permissionsOf(member),
		DecidesAll:      decidesAll(role),
		DeploymentAdmin: member.DeploymentAdmin,
		GroupIDs:        member.Groups,
		SeesAll:         administers(role),
	}
}

// unverifiedActor is someone who says that they own an e-mail address. It puts their refusals in an organization's audit log,
// whoever else the request's cookie may belong to.
func unverifiedActor(r *op.Request, email string, organization uuid.UUID) op.Actor {
	return op.Actor{OrganizationID: organization, Label: i18n.Verbatim(email), Address: r.Actor.Address}
}

// lockAccess makes a transaction wait for every other that changes who has access. The rules span rows and
// organizations (the last owner, a reset link for someone who is joining elsewhere), and such changes are rare enough
// for one lock.
func lockAccess(ctx context.Context, tx *store.Tx) error { return tx.Lock(ctx, "identity") }

// commitLocked is r.Commit under lockAccess.
func commitLocked(ctx context.Context, r *op.Request, change func(tx *store.Tx) error) error {
	return r.Commit(ctx, func(tx *store.Tx) error {
		if err := lockAccess(ctx, tx); err != nil {
			return err
		}
		return change(tx)
	})
}

// commitWithPermission is commitLocked for an actor who must still hold a permission once the lock is theirs. Without it, a
// request in flight while its sender is demoted could hand out the role that they lost.
func commitWithPermission(ctx context.Context, r *op.Request, need op.Permission, change func(tx *store.Tx, actor op.Actor) error) error {
	return commitLocked(ctx, r, func(tx *store.Tx) error {
		actor, err := Authority(ctx, tx.Queries, r.Actor.CredentialKind(), r.Actor.ID, r.Actor.OrganizationID)
		if err != nil {
			return err
		}
		if !actor.Can(need) {
			return op.Lacks(need)
		}
		return change(tx, actor)
	})
}

// CommitInSession is r.Commit for a person who hands out a credential. A reset of their password or their removal
// either comes first, and the change is refused, or comes after it, and finds the credential.
func CommitInSession(ctx context.Context, r *op.Request, change func(tx *store.Tx) error) error {
	return commitLocked(ctx, r, func(tx *store.Tx) error {
		switch lasts, err := tx.IsSession(ctx, r.Actor.SessionID); {
		case err != nil:
			return err
		case !lasts:
			return ErrNoSession
		}
		return change(tx)
	})
}
