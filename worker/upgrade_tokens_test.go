package worker_test

import (
	"database/sql"
	"io/fs"
	"regexp"
	"testing"
	"time"

	"github.com/pressly/goose/v3"
	"go.temporal.io/api/enums/v1"
	"go.temporal.io/sdk/client"

	"sluice/internal/testkit"
	"sluice/internal/testkit/apptest"
	"sluice/internal/testkit/assert"
	"sluice/internal/testkit/oauthserver"
	"sluice/migrations"
)

func TestAnUpgradeGivesEachGrantItsWorkflowAndDeletesTheScheduleThatPolled(t *testing.T) {
	t.Parallel()
	sluice := apptest.Start(t)
	old := earlierRelease{t: t, temporal: apptest.TemporalClient(t), queue: sluice.Setting("SLUICE_TEMPORAL_TASK_QUEUE")}
	s := sluice.Administrator(t).NewOAuthScene("none", oauthserver.Options{})
	apptest.AwaitTimer(t, "refresh/"+s.Connection.ID)
	sluice.Stop(t)

	apptest.TerminateWorkflow(t, "refresh/"+s.Connection.ID)
	sluice.AgeToken(t, s.Connection, apptest.NearExpiry)
	version := s.Connection.ID + "/1"
	old.start("refresh/"+version, "Refresh", version)
	_, err := old.temporal.ScheduleClient().Create(t.Context(), client.ScheduleOptions{
		ID:     old.queue + "/RenewIdle",
		Spec:   client.ScheduleSpec{Intervals: []client.ScheduleIntervalSpec{{Every: time.Minute}}},
		Action: &client.ScheduleWorkflowAction{Workflow: "RenewIdle", TaskQueue: old.queue},
	})
	assert.NoError(t, err)
	testkit.Eventually(t, "the old schedule", func() bool { return old.queueOf("RenewIdle") != "" })
	migration, err := fs.ReadFile(migrations.Files, "00035_token_and_delivery_workflows.sql")
	assert.NoError(t, err)
	startRefreshes := regexp.MustCompile(`INSERT INTO outbox [^;]*'Refresh'[^;]*`).Find(migration)
	sluice.Query(t, string(startRefreshes))
	sluice.Start(t)

	old.awaitEnded("refresh/"+version, enums.WORKFLOW_EXECUTION_STATUS_TERMINATED)
	testkit.Eventually(t, "the old schedule to go", func() bool { return old.queueOf("RenewIdle") == "" })
	testkit.Eventually(t, "a refresh", func() bool { return s.Refreshes() > 0 })
	s.Read("succeeded")
	assert.Equal(t, "the refreshes", s.Refreshes(), 1)
}

func TestAnUpgradeReplacesTheMessagesForRefreshesAndNotices(t *testing.T) {
	t.Parallel()
	address := testkit.EmptyDatabase(t)
	database, err := sql.Open("pgx", address)
	assert.NoError(t, err)
	defer database.Close()
	provider, err := goose.NewProvider(goose.DialectPostgres, database, migrations.Files)
	assert.NoError(t, err)
	_, err = provider.UpTo(t.Context(), 19)
	assert.NoError(t, err)
	_, err = database.ExecContext(t.Context(), `
		INSERT INTO deliveries (id, notice_id, organization_id, message, due_at)
			VALUES (gen_random_uuid(), gen_random_uuid(), gen_random_uuid(), '', now() + interval '10 minutes');
		INSERT INTO outbox (workflow, subject) SELECT 'Notify', notice_id::text FROM deliveries;
		INSERT INTO outbox (workflow, subject) VALUES ('Refresh', gen_random_uuid() || '/3')`)
	assert.NoError(t, err)

	_, err = provider.Up(t.Context())
	assert.NoError(t, err)

	upgraded := apptest.NewInstance(t, []string{"SLUICE_DATABASE_URL=" + address})
	delivery := upgraded.Query(t, "SELECT id::text FROM deliveries WHERE claimed_until <= now() + interval '20 seconds'")
	assert.Equal(t, "the deliveries that can soon be claimed", len(delivery), 1)
	assert.Equal(t, "the outbox", upgraded.Query(t, "SELECT workflow || ' ' || subject FROM outbox"),
		[]string{"Notify " + delivery[0]})
}
