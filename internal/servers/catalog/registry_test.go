package catalog_test

import (
	"encoding/json"
	"net/http"
	"slices"
	"testing"

	"sluice/internal/testkit/apptest"
	"sluice/internal/testkit/assert"
)

func TestLaterSyncsReadOnlyWhatHasChanged(t *testing.T) {
	t.Parallel()
	var all []json.RawMessage
	for _, name := range []string{"kept", "renamed", "deleted", "deprecated", "local", "vanished", "damaged"} {
		all = append(all, apptest.RegistryRecord("com.example/"+name, nil))
	}
	source := apptest.NewRegistry(t, append(all, apptest.RegistryRecord("com.example/retired", nil, object{"status": "deprecated"}),
		apptest.RegistryRecord("com.example/plain", object{"remotes": apptest.Remotes("http://mcp.invalid/")}), json.RawMessage(`"nonsense"`)))
	s := apptest.Start(t, "SLUICE_REGISTRY_URL="+source.URL+"/v0.1/servers/")
	admin := s.Administrator(t)
	mirrors := func(names ...string) {
		t.Helper()
		for i := range names {
			names[i] = "com.example/" + names[i]
		}
		assert.Equal(t, "the mirror", slices.Sorted(slices.Values(admin.CatalogKeys("source=registry"))), names)
		assert.Equal(t, "its count", admin.SearchCatalog("").RegistryTotal, len(names))
	}
	assert.Equal(t, "the requests before anyone asks", len(source.Asked("cursor")), 0)
	apptest.AwaitWorkflow(t, s.TriggerSchedule(t, "KeepMirrored"), "plain")
	state := admin.AwaitSync()
	assert.Equal(t, "the first sync", state,
		apptest.SyncState{ID: state.ID, Status: "succeeded", Full: true, Pages: 1, Kept: 7, Skipped: 1})
	assert.Equal(t, "updated_since", source.Asked("updated_since"), []string{""})

	source.Change(func() {
		source.Records = []json.RawMessage{
			all[0], apptest.RegistryRecord("com.example/added", nil, justNow()),
			apptest.RegistryRecord("com.example/renamed", object{"title": "Better", "version": "2.0.0"}, justNow()),
			apptest.RegistryRecord("com.example/deleted", nil, justNow(object{"status": "deleted"})),
			apptest.RegistryRecord("com.example/deprecated", nil, justNow(object{"status": "deprecated"})),
			apptest.RegistryRecord("com.example/local", object{"remotes": nil}, justNow()),
			apptest.RegistryRecord("com.example/damaged", object{"description": 7}, justNow()),
		}
	})
	state = admin.Sync(object{})
	assert.Equal(t, "the second sync", state,
		apptest.SyncState{ID: state.ID, Status: "succeeded", Pages: 1, Kept: 2, Skipped: 1, Removed: 3})
	assert.Equal(t, "updated_since", source.Asked("updated_since"), []string{"2025-01-01T00:00:00Z"})
	assert.Equal(t, "the new name", admin.CatalogEntry("com.example/renamed").Name, "Better")
	mirrors("added", "damaged", "kept", "renamed", "vanished")

	admin.Sync(object{"full": true})
	mirrors("added", "damaged", "kept", "renamed")
}

func TestASyncBacksOffAndPrunesOnlyAfterACompleteWalk(t *testing.T) {
	t.Parallel()
	source := apptest.NewRegistry(t, apptest.RegistryRecords(150))
	answer := func(statuses map[int]int) {
		source.Change(func() {
			source.Queries, source.Intercept = nil, func(n int, w http.ResponseWriter, _ *http.Request) bool {
				if statuses[n] != 0 {
					w.Header().Set("Retry-After", "1")
					w.WriteHeader(statuses[n])
				}
				return statuses[n] != 0
			}
		})
	}
	admin := apptest.Start(t, "SLUICE_REGISTRY_URL="+source.URL).Administrator(t)
	answer(map[int]int{2: 429, 3: 503})
	state := admin.Sync(object{})
	apptest.AwaitWorkflow(t, "registry-sync/"+state.ID, "retried")
	assert.Equal(t, "the cursors", source.Asked("cursor"), []string{"", "100", "100", "100"})
	assert.Equal(t, "the servers kept", state.Kept, 150)

	source.Change(func() { source.Records = source.Records[10:] })
	answer(map[int]int{2: 404})
	state = admin.Sync(object{"full": true})
	assert.Contains(t, state.Status+state.Error, "failed", "404")
	assert.Equal(t, "the servers after half a walk", admin.SearchCatalog("").RegistryTotal, 150)

	answer(nil)
	assert.Equal(t, "the servers pruned", admin.Sync(object{"full": true}).Removed, 10)
	source.Change(func() { source.Records = []json.RawMessage{} })
	admin.Sync(object{"full": true})
	assert.Equal(t, "the servers after a registry has lost its data", admin.SearchCatalog("").RegistryTotal, 140)
}
