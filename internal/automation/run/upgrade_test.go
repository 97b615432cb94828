package run

import (
	"testing"

	"github.com/google/uuid"

	"sluice/internal/core/store"
	"sluice/internal/core/store/db"
	"sluice/internal/testkit"
)

// openRoutineRun is a routine's run as schema 19 stores it. One id serves for every row, and foreign keys are not checked.
const openRoutineRun = `
SET session_replication_role = replica;
CREATE TEMPORARY VIEW one AS SELECT 'ffffffff-ffff-ffff-ffff-ffffffffffff'::uuid AS id;
INSERT INTO routines (
    id, organization_id, agent_id, user_id, creator_id, name, prompt, cron, zone, every_seconds, anchored_at, creator_kind, creator, status)
SELECT id, id, id, id, id, 'Digest', '', '0 7 * * *', 'Asia/Tokyo', 0, now(), 'person', '', 'active' FROM one;
INSERT INTO conversations (id, organization_id, agent_id, user_id, starter_id, via_agent_id, agent_name, is_test, by_routine, private, title)
SELECT id, id, id, id, id, id, 'Agent', false, true, false, '' FROM one;
INSERT INTO runs (
    id, organization_id, conversation_id, starter_id, routine_id, starter_kind, starter, for_person, agent_version, draft_revision,
    account_generation, depth, request_hash)
SELECT id, id, id, id, id, 'person', '', false, 1, 0, 0, 0, '' FROM one;
RESET session_replication_role`

func TestARoutinesOpenRunGetsItsZoneInAnUpgrade(t *testing.T) {
	ctx := t.Context()
	conn, err := store.Connect(ctx, testkit.EmptyDatabase(t))
	if err != nil {
		t.Fatal(err)
	}
	defer conn.Close(ctx)
	if err := store.Current.MigrateWithin(ctx, conn, 19); err != nil {
		t.Fatal(err)
	}
	if _, err := conn.Exec(ctx, openRoutineRun); err != nil {
		t.Fatal(err)
	}
	if err := store.Current.MigrateWithin(ctx, conn, store.Current.Latest()); err != nil {
		t.Fatal(err)
	}

	row, err := db.New(conn).Run(ctx, uuid.Max)
	if err != nil || row.Conversation.Zone != "Asia/Tokyo" || row.Standing != string(Running) {
		t.Errorf("got the zone %q, the status %q and the error %v", row.Conversation.Zone, row.Standing, err)
	}
}
