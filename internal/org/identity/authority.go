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

// Authority reads from the database what a caller may do at this moment. The queries may be a transaction's. It refuses
// with fault.Unauthenticated once the caller's key, grant or membership has ended.
func Authority(ctx context.Context, q *db.Queries, kind op.ActorKind, id, organization uuid.UUID) (op.Actor, error) {
	switch kind {
	case op.Person:
		return personAuthority(ctx, q, id, organization)
	case op.Run:
		return runAuthority(ctx, q, id, organization)
	case op.Job:
		return jobAuthority(ctx, q, id, organization)
	case op.Key:
		return keyAuthority(ctx, q, id, organization)
	case op.OAuth:
		return grantAuthority(ctx, q, id, organization)
	}
	return op.Actor{}, fmt.Errorf("identity: no authority is known for an actor of kind %q", kind)
}

func personAuthority(ctx context.Context, q *db.Queries, id, organization uuid.UUID) (op.Actor, error) {
	member, err := q.Member(ctx, organization, id)
	if store.NoRows(err) || member.ServiceAccount {
		return op.Actor{}, fault.New(fault.Unauthenticated, "identity.no_longer_member")
	}
	if err != nil {
		return op.Actor{}, fmt.Errorf("read the membership: %w", err)
	}
	return signedInActor(ctx, q, member)
}

func keyAuthority(ctx context.Context, q *db.Queries, id, organization uuid.UUID) (op.Actor, error) {
	key, err := readKey(ctx, q, nil, id)
	if err != nil {
		return op.Actor{}, err
	}
	if key.actor.OrganizationID != organization {
		return op.Actor{}, unknownKey()
	}
	return key.actorUnlessExpired()
}

func grantAuthority(ctx context.Context, q *db.Queries, id, organization uuid.UUID) (op.Actor, error) {
	actor, _, err := readGrant(ctx, q, id)
	if err != nil {
		return op.Actor{}, err
	}
	if actor.OrganizationID != organization {
		return op.Actor{}, endedGrant()
	}
	return actor, nil
}

// DelegateAuthority returns what an agent may do with the platform's tools on a caller's behalf. That is never more
// than the caller's own credential allows: the scopes and the agents of a key or a grant, or the role of a person. If
// the caller is a run, the credential that started the run counts.
func DelegateAuthority(
	ctx context.Context, q *db.Queries, kind op.ActorKind, id, organization uuid.UUID,
) (op.Actor, error) {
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

// withheldFromModels reports whether a permission would let a model get around the approval of its own calls.
func withheldFromModels(permission op.Permission) bool {
	return permission == op.ApprovalsDecide || permission == op.APIKeysCreate
}

// findOpenRun reads a run, and refuses if the run has ended.
func findOpenRun(ctx context.Context, q *db.Queries, id, organization uuid.UUID) (db.OpenRunRow, error) {
	row, err := q.OpenRun(ctx, organization, id)
	if store.NoRows(err) {
		return db.OpenRunRow{}, fault.New(fault.Unauthenticated, "identity.run_ended")
	}
	if err != nil {
		return db.OpenRunRow{}, fmt.Errorf("read the run: %w", err)
	}
	return row, nil
}

// runAuthority narrows the authority of a run's starter to what it takes to call the tools of the run's agent.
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
	actor.Permissions = slices.DeleteFunc(actor.Permissions, func(permission op.Permission) bool {
		needed := permission == op.AgentsRun || (permission == op.AccountsUse && run.ForPerson)
		return !needed
	})
	actor.Kind = op.Run
	actor.ID = id
	actor.Label = i18n.New("identity.run_label", "Caller", run.Starter)
	actor.AgentIDs = []uuid.UUID{row.AgentID}
	actor.DecidesAll = false
	actor.DeploymentAdmin = false
	actor.PinnedAgent = &op.PinnedAgent{
		Spec:          row.Spec,
		Version:       run.AgentVersion,
		DraftRevision: run.DraftRevision,
		Account:       run.AccountID,
		Generation:    run.AccountGeneration,
	}
	return actor, nil
}

// jobAuthority lets a research job act for its starter, for as long as the job is open and the starter may research.
// The job gets no permissions, since it only calls the tool that an administrator chose.
func jobAuthority(ctx context.Context, q *db.Queries, id, organization uuid.UUID) (op.Actor, error) {
	job, err := q.ResearchJob(ctx, id)
	if store.NoRows(err) || job.EndedAt != nil {
		return op.Actor{}, fault.New(fault.Unauthenticated, "identity.search_ended")
	}
	if err != nil {
		return op.Actor{}, fmt.Errorf("read the research job: %w", err)
	}
	actor, err := Authority(ctx, q, job.StarterKind, job.StarterID, organization)
	if err != nil {
		return op.Actor{}, err
	}
	if !actor.Can(op.LeadsSearch) && !actor.Can(op.PipelinesWrite) {
		return op.Actor{}, fault.New(fault.Unauthenticated, "identity.searcher_lost_access")
	}
	actor.Kind = op.Job
	actor.ID = id
	actor.Label = i18n.New("identity.search_label", "Caller", actor.Label)
	actor.Permissions = nil
	actor.DecidesAll = false
	actor.DeploymentAdmin = false
	return actor, nil
}
