package call_test

import (
	"context"
	"fmt"
	"log/slog"
	"slices"
	"testing"
	"time"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"sluice/internal/core/store"
	"sluice/internal/core/store/db"
	"sluice/internal/gateway/call"
	"sluice/internal/testkit"
	"sluice/internal/testkit/apptest"
	"sluice/internal/testkit/assert"
	"sluice/internal/testkit/mcpserver"
)

// begin opens a transaction on a Sluice's database. What is not committed when the test ends is rolled back.
func begin(t *testing.T, sluice *apptest.Instance) pgx.Tx {
	t.Helper()
	conn, err := pgx.Connect(t.Context(), sluice.Setting("SLUICE_DATABASE_URL"))
	assert.NoError(t, err)
	t.Cleanup(func() { _ = conn.Close(context.Background()) })
	tx, err := conn.Begin(t.Context())
	assert.NoError(t, err)
	return tx
}

// batchOfOne is what the recorded path inserts for a write of the scene's owner, through the given caller.
func batchOfOne(t *testing.T, s *apptest.Scene, callerKind, callerID string) db.RecordCallsParams {
	t.Helper()
	sluice := s.Owner.Instance
	ids := func(id string) []uuid.UUID { return []uuid.UUID{uuid.MustParse(id)} }
	owner := sluice.Query(t, "SELECT user_id::text FROM memberships WHERE organization_id = $1", s.Owner.OrganizationID)
	var generation int32
	stored := sluice.Query(t, "SELECT generation::text FROM connections WHERE id = $1", s.Connection.ID)
	_, err := fmt.Sscan(stored[0], &generation)
	assert.NoError(t, err)

	noText := []string{""}
	no := []bool{false}
	emptyObject := [][]byte{[]byte("{}")}
	return db.RecordCallsParams{
		OrganizationID: uuid.MustParse(s.Owner.OrganizationID), Lease: time.Hour,
		ID: []uuid.UUID{store.NewID()}, AttemptID: []uuid.UUID{uuid.New()},
		AgentID: ids(s.Agent.ID), ConnectionID: ids(s.Connection.ID), Generation: []int32{generation},
		CallerKind: []string{callerKind}, CallerID: ids(callerID), UserID: ids(owner[0]),
		Tool: []string{"notes_write"}, ServerTool: []string{"write"}, Price: []int64{0}, RetryFor: []time.Duration{0},
		AgentName: noText, IdempotencyKey: noText, WakeWorkflow: noText,
		AccountName: noText, AccountLabel: noText, Host: noText,
		Personal: no, ReadOnly: no, MayJoin: no, Repeatable: no,
		Caller: emptyObject, Reason: emptyObject, Definition: emptyObject, Arguments: emptyObject,
		RequestHash: emptyObject, ArgumentsHash: emptyObject, DefinitionHash: emptyObject,
	}
}

func TestTheFirstCommitPassesOverACallWhoseCallerOrCredentialHasEnded(t *testing.T) {
	t.Parallel()
	sluice := apptest.Shared(t)
	s := apptest.NewHostedScene(t, "writes", apptest.UseTools("notes_write", `{}`))
	run := s.Bot.StartRun(s.Agent, "Go.")
	s.Bot.AwaitHeldCall(run)
	sluice.RegisterClient(t, sluice.URL+"/mcp").SignIn(s.Owner)
	organization := s.Owner.OrganizationID
	grant := sluice.Query(t, "SELECT id::text FROM client_grants WHERE organization_id = $1", organization)[0]
	owner := sluice.Query(t, "SELECT user_id::text FROM memberships WHERE organization_id = $1", organization)[0]
	startedByGrant := "UPDATE runs SET starter_kind = 'oauth', starter_id = '" + grant + "'"

	for name, c := range map[string]struct{ kind, caller, setUp, change string }{
		"an ended run":          {"run", run.ID, "", "UPDATE runs SET status = 'cancelled', ended_at = now()"},
		"a run's revoked key":   {"run", run.ID, "", "DELETE FROM api_keys"},
		"a run's ended grant":   {"run", run.ID, startedByGrant, "DELETE FROM client_grants"},
		"an ended grant":        {"oauth", grant, "", "DELETE FROM client_grants"},
		"an ended membership":   {"person", owner, "", "DELETE FROM memberships"},
		"a replaced credential": {"key", s.Bot.ID, "", "UPDATE connections SET generation = generation + 1"},
	} {
		t.Run(name, func(t *testing.T) {
			batch := batchOfOne(t, s.Scene, c.kind, c.caller)
			tx := begin(t, sluice)
			insertAfter := func(statement string) []db.RecordCallsRow {
				if statement != "" {
					_, err := tx.Exec(t.Context(), statement+" WHERE organization_id = $1", organization)
					assert.NoError(t, err)
				}
				batch.ID = []uuid.UUID{store.NewID()}
				inserted, err := db.New(tx).RecordCalls(t.Context(), batch)
				assert.NoError(t, err)
				return inserted
			}
			assert.Equal(t, "the calls recorded before the change", len(insertAfter(c.setUp)), 1)
			assert.Equal(t, "the calls recorded after the change", len(insertAfter(c.change)), 0)
		})
	}
}

func TestARunsWriteIsNotSentOnceItsStarterHasLostTheRight(t *testing.T) {
	t.Parallel()
	// A run makes this many calls at once, so the write starts only when one of the reads has ended.
	const reads = 16
	uses := append(slices.Repeat([]string{"notes_read", `{}`}, reads), "notes_write", `{}`)
	for name, change := range map[string]string{
		"a revoked key":  "DELETE FROM api_keys WHERE organization_id = $1",
		"a lowered role": "UPDATE memberships SET role = 'viewer' WHERE organization_id = $1 AND role = 'member'",
	} {
		t.Run(name, func(t *testing.T) {
			s := apptest.NewHostedScene(t, "none", apptest.UseTools(uses...))
			arrived, release := s.Stall()
			run := s.Owner.NewMember("member").NewKey("agents:run").StartRun(s.Agent, "Go.")
			for range reads {
				testkit.Receive(t, "a read", arrived)
			}
			apptest.Shared(t).Query(t, change, s.Owner.OrganizationID)
			release()

			testkit.Eventually(t, "the run and its calls to end", func() bool {
				const open = `SELECT id::text FROM runs WHERE id = $1 AND ended_at IS NULL
					UNION ALL SELECT id::text FROM calls WHERE caller_id = $1 AND ended_at IS NULL`
				return len(apptest.Shared(t).Query(t, open, run.ID)) == 0
			})
			s.WantEffects()
		})
	}
}

func TestAfterARestartOfPostgresSendersGetTimeToRenewTheirLeases(t *testing.T) {
	t.Parallel()
	sluice := apptest.Start(t)
	// Other tests share this Postgres, so a function of the same name stands in for its restart.
	startPostgresAt := func(when string) {
		sluice.Query(t, "CREATE OR REPLACE FUNCTION public.pg_postmaster_start_time() RETURNS timestamptz RETURN "+when)
	}
	startPostgresAt("now()")
	database := sluice.Query(t, "SELECT quote_ident(current_database())")[0]
	sluice.Query(t, "ALTER DATABASE "+database+" SET search_path = public, pg_catalog")
	sluice.Stop(t)
	sluice.Start(t)

	s := sluice.NewScene(t, "none", mcpserver.Options{})
	tx := begin(t, sluice)
	var ids []string
	for range 2 {
		batch := batchOfOne(t, s, "key", s.Bot.ID)
		batch.Lease = -time.Minute
		_, err := db.New(tx).RecordCalls(t.Context(), batch)
		assert.NoError(t, err)
		ids = append(ids, batch.ID[0].String())
	}
	recorded, direct := ids[0], ids[1]
	_, err := tx.Exec(t.Context(), "UPDATE calls SET durable = false, without_workflow = false WHERE id = $1", direct)
	assert.NoError(t, err)
	assert.NoError(t, tx.Commit(t.Context()))
	statuses := func() (all []string) {
		for _, c := range s.Calls() {
			all = append(all, c.Status)
		}
		return all
	}

	awaited := apptest.As[apptest.Call](s.Bot.Get("/calls/"+recorded+"?wait=1500ms"), 200)
	assert.Equal(t, "the call that is read", awaited.Status, "running")
	assert.Equal(t, "the log", statuses(), []string{"running", "running"})
	assert.Equal(t, "the calls that have no workflow",
		sluice.Query(t, "SELECT id::text FROM calls WHERE without_workflow"), []string{recorded})

	sluice.Query(t, "UPDATE calls SET created_at = created_at - interval '1 minute'")
	startPostgresAt("now() - interval '11 seconds'")
	testkit.Eventually(t, "both calls to be abandoned", func() bool {
		return slices.Equal(statuses(), []string{"outcome_unknown", "outcome_unknown"})
	})
}

func TestACallWhoseCommitLandsLateLosesItsMark(t *testing.T) {
	t.Parallel()
	sluice := apptest.Shared(t)
	s := sluice.NewScene(t, "none", mcpserver.Options{})
	log := slog.New(slog.DiscardHandler)
	database, err := store.Open(t.Context(), sluice.Setting("SLUICE_DATABASE_URL"), log)
	assert.NoError(t, err)
	defer database.Close()
	service := call.New(call.Config{DB: database, Log: log})
	defer service.Close()

	batch := batchOfOne(t, s, "key", s.Bot.ID)
	tx := begin(t, sluice)
	_, err = db.New(tx).RecordCalls(t.Context(), batch)
	assert.NoError(t, err)
	service.HandOverUnsent(batch.ID[0], batch.AttemptID[0])
	finished := service.Finished()
	select {
	case <-finished:
		t.Fatal("the service stopped looking for the call before it was committed")
	case <-time.After(time.Second):
	}
	assert.NoError(t, tx.Commit(t.Context()))

	testkit.Receive(t, "the handover", finished)
	const handedOver = "SELECT (attempt_id IS NULL AND NOT without_workflow)::text FROM calls WHERE id = $1"
	assert.Equal(t, "whether the call is its workflow's", sluice.Query(t, handedOver, batch.ID[0]), []string{"true"})
}

func TestALockedBalanceHoldsUpNoCallWithoutAPrice(t *testing.T) {
	t.Parallel()
	sluice := apptest.Shared(t)
	s := sluice.NewScene(t, "none", mcpserver.Options{})
	s.SetPrice(1, 1)
	free := s.Owner.Publish(apptest.Bind(s.Owner.Connect("free", mcpserver.New(t, mcpserver.Options{}).URL), "none"))
	tx := begin(t, sluice)
	_, err := db.New(tx).LockCreditBalance(t.Context(), uuid.MustParse(s.Owner.OrganizationID))
	assert.NoError(t, err)

	priced := make(chan apptest.Reply, 1)
	go func() { priced <- submitKeyed(s, "priced", `{}`) }()
	testkit.Eventually(t, "the priced call to wait for the lock", func() bool {
		const blocked = "SELECT pid::text FROM pg_stat_activity WHERE $1::integer = ANY (pg_blocking_pids(pid))"
		return len(sluice.Query(t, blocked, tx.Conn().PgConn().PID())) > 0
	})
	s.Bot.AwaitSuccess(s.Bot.WithHeader("Idempotency-Key", "free").Submit(free, "free_write", `{}`))

	assert.NoError(t, tx.Rollback(t.Context()))
	s.Bot.AwaitSuccess(testkit.Receive(t, "the priced call's reply", priced))
}
