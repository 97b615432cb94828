package catalog_test

import (
	"log/slog"
	"net/http"
	"testing"

	"github.com/google/uuid"

	"sluice/internal/core/store"
	"sluice/internal/org/notify"
	"sluice/internal/servers/catalog/check"
	"sluice/internal/servers/catalog/mirror"
	"sluice/internal/testkit"
	"sluice/internal/testkit/apptest"
	"sluice/internal/testkit/assert"
)

// leaveOpen stores a sync and a check without workflows, as commands do that hold their leases for a day. The check
// has no server to contact.
func leaveOpen(t *testing.T, s *apptest.Instance, origin string) (syncID, checkID string) {
	t.Helper()
	syncID = s.Query(t, `INSERT INTO registry_syncs (id, status, origin, command_until)
		VALUES ($1, 'running', $2, now() + interval '1 day') RETURNING id::text`, store.NewID(), origin)[0]
	checkID = s.Query(t, `INSERT INTO catalog_checks (id, status, sources, command_until)
		VALUES (gen_random_uuid(), 'running', '{registry}', now() + interval '1 day') RETURNING id::text`)[0]
	return syncID, checkID
}

func TestASyncAndACheckAreTakenOverOnceTheirCommandsHaveStopped(t *testing.T) {
	t.Parallel()
	source := apptest.NewRegistry(t, apptest.RegistryRecords(3))
	s := apptest.Start(t, "SLUICE_REGISTRY_URL="+source.URL)
	admin := s.Administrator(t)
	syncID, checkID := leaveOpen(t, s, source.URL)

	apptest.AwaitWorkflow(t, s.TriggerSchedule(t, "Housekeeping"), "plain")
	apptest.AwaitWorkflow(t, s.TriggerSchedule(t, "KeepMirrored"), "plain")
	testkit.Eventually(t, "an empty outbox", func() bool { return len(s.Query(t, "SELECT workflow FROM outbox")) == 0 })
	for _, id := range []string{"registry-sync/" + syncID, "catalog-check/" + checkID} {
		_, err := apptest.TemporalClient(t).DescribeWorkflowExecution(t.Context(), id, "")
		assert.Equal(t, "whether "+id+" was started beside its command", err == nil, false)
	}

	s.Query(t, "UPDATE registry_syncs SET command_until = now()")
	s.Query(t, "UPDATE catalog_checks SET command_until = now()")
	s.TriggerSchedule(t, "Housekeeping")
	assert.Equal(t, "the sync", admin.AwaitSync(),
		apptest.SyncState{ID: syncID, Status: "succeeded", Full: true, Pages: 1, Kept: 3})
	apptest.AwaitWorkflow(t, "catalog-check/"+checkID, "taken-over")
	assert.Contains(t, admin.Get("/mcp-catalog-check").Body, `"status":"succeeded"`)
}

func TestASyncAndACheckThatAreGivenUpSayWhyAndMakeWayForTheNext(t *testing.T) {
	t.Parallel()
	source := apptest.NewRegistry(t, apptest.RegistryRecords(3))
	s := apptest.Start(t, "SLUICE_REGISTRY_URL="+source.URL)
	admin := s.Administrator(t)
	syncID, checkID := leaveOpen(t, s, source.URL)

	quiet := slog.New(slog.DiscardHandler)
	database, err := store.Open(t.Context(), s.Setting("SLUICE_DATABASE_URL"), quiet)
	assert.NoError(t, err)
	defer database.Close()
	notices := notify.New(notify.Config{DB: database, Log: quiet})
	// A step may be repeated, and must then tell nobody again.
	for range 2 {
		assert.NoError(t, mirror.New(database, nil, "", notices, quiet).GiveUp(t.Context(), uuid.MustParse(syncID)))
		assert.NoError(t, check.New(database, nil, nil, notices).GiveUp(t.Context(), uuid.MustParse(checkID)))
	}

	assert.Contains(t, admin.Get("/mcp-registry/sync").Body, `"status":"failed"`, "could not finish the sync")
	assert.Contains(t, admin.Get("/mcp-catalog-check").Body, `"status":"failed"`, "could not finish the check")
	told := admin.AwaitNotifications("work_failed", "work_failed")
	assert.Equal(t, "the titles", []string{told[0].Title, told[1].Title},
		[]string{"The sync of the registry failed", "The check of the catalog failed"})
	assert.Contains(t, admin.Page("/mcp-servers/upkeep").Body, "could not finish the sync", "could not finish the check")
	assert.Equal(t, "the next sync", admin.Sync(object{}).Status, "succeeded")
}

func TestOnlyTheFirstOfSeveralFailedSyncsIsAnnounced(t *testing.T) {
	t.Parallel()
	source := apptest.NewRegistry(t, apptest.RegistryRecords(3))
	admin := apptest.Start(t, "SLUICE_REGISTRY_URL="+source.URL).Administrator(t)
	const succeeding = 3
	source.Change(func() {
		source.Intercept = func(n int, w http.ResponseWriter, _ *http.Request) bool {
			if n != succeeding {
				w.WriteHeader(http.StatusNotFound)
			}
			return n != succeeding
		}
	})
	var statuses []string
	var told []int
	for range 4 {
		statuses = append(statuses, admin.Sync(object{}).Status)
		told = append(told, len(admin.Notifications()))
	}
	assert.Equal(t, "the syncs", statuses, []string{"failed", "failed", "succeeded", "failed"})
	assert.Equal(t, "the notifications after each", told, []int{1, 1, 1, 2})
	assert.Contains(t, admin.Notifications()[0].Body, "status 404")
}
