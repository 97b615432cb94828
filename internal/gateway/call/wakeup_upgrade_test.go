package call_test

import (
	"testing"
	"time"

	"github.com/google/uuid"

	"sluice/internal/core/flow"
	"sluice/internal/core/op"
	"sluice/internal/core/store"
	"sluice/internal/core/store/db"
	"sluice/internal/testkit"
)

// insertDurableCall fills in only columns that schema 19 has.
const insertDurableCall = `
INSERT INTO calls (
    id, organization_id, agent_id, agent_name, connection_id, caller_kind, caller_id, caller, user_id, personal,
    tool, server_tool, read_only, status, durable)
VALUES ($1, $1, $1, '', $1, $2, $1, '', $1, false, 'send', 'send', false, $3, true)`

func TestAnUpgradeStoresWhichWorkflowEachCallWakes(t *testing.T) {
	calls := []struct {
		id           uuid.UUID
		caller       op.ActorKind
		status       string
		wantWorkflow string
		wantRetryFor time.Duration
	}{
		{uuid.New(), op.Run, "awaiting_approval", flow.AgentRun, 15 * time.Second},
		{uuid.New(), op.Run, "running", flow.AgentRun, 15 * time.Second},
		{uuid.New(), op.Run, "succeeded", flow.AgentRun, 15 * time.Second},
		{uuid.New(), op.Job, "running", flow.ResearchJob, 0},
		{uuid.New(), op.Job, "outcome_unknown", flow.ResearchJob, 0},
		{uuid.New(), op.Key, "awaiting_approval", "", 0},
		{uuid.New(), op.Person, "running", "", 0},
	}
	ctx := t.Context()
	conn, err := store.Connect(ctx, testkit.EmptyDatabase(t))
	if err != nil {
		t.Fatal(err)
	}
	defer conn.Close(ctx)
	if err := store.Current.MigrateWithin(ctx, conn, 19); err != nil {
		t.Fatal(err)
	}
	for _, c := range calls {
		if _, err := conn.Exec(ctx, insertDurableCall, c.id, string(c.caller), c.status); err != nil {
			t.Fatal(err)
		}
	}
	if err := store.Current.MigrateWithin(ctx, conn, store.Current.Latest()); err != nil {
		t.Fatal(err)
	}

	for _, c := range calls {
		row, err := db.New(conn).Call(ctx, c.id)
		if err != nil {
			t.Fatal(err)
		}
		if row.Call.WakeWorkflow != c.wantWorkflow || row.Call.RetryFor != c.wantRetryFor {
			t.Errorf("a %s's call that is %s wakes %q and is tried for %s, want %q and %s",
				c.caller, c.status, row.Call.WakeWorkflow, row.Call.RetryFor, c.wantWorkflow, c.wantRetryFor)
		}
	}
}
