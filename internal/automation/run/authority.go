package run

import (
	"context"
	"fmt"
	"slices"

	"github.com/google/uuid"

	"sluice/internal/core/fault"
	"sluice/internal/core/feature"
	"sluice/internal/core/i18n"
	"sluice/internal/core/op"
	"sluice/internal/core/store"
	"sluice/internal/core/store/db"
	"sluice/internal/org/identity"
)

// findOpenRun reads a run, and refuses if the run has ended.
func findOpenRun(ctx context.Context, q *db.Queries, id, organization uuid.UUID) (db.OpenRunRow, error) {
	row, err := q.OpenRun(ctx, organization, id)
	if store.NoRows(err) {
		return db.OpenRunRow{}, fault.New(fault.Unauthenticated, "run.no_longer_open")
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
	actor, err := identity.Authority(ctx, q, run.StarterKind, run.StarterID, organization)
	if err != nil {
		return op.Actor{}, err
	}
	actor.Permissions = slices.DeleteFunc(actor.Permissions, func(permission op.Permission) bool {
		needed := permission == op.AgentsRun || (permission == op.AccountsUse && run.ForPerson)
		return !needed
	})
	actor.Kind = op.Run
	actor.ID = id
	actor.Label = i18n.New("run.caller_label", "Caller", run.Starter)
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

// runStarter reads the credential that started an open run.
func runStarter(ctx context.Context, q *db.Queries, id, organization uuid.UUID) (feature.Starter, error) {
	row, err := findOpenRun(ctx, q, id, organization)
	if err != nil {
		return feature.Starter{}, err
	}
	return feature.Starter{Kind: row.Run.StarterKind, ID: row.Run.StarterID, Depth: row.Run.Depth}, nil
}
