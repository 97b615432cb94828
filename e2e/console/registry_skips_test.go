package console

import (
	"testing"

	"sluice/internal/testkit/apptest"
	"sluice/internal/testkit/assert"
	"sluice/internal/testkit/browser"
)

func TestASyncFromARegistrySaysWhatItSkipped(t *testing.T) {
	t.Parallel()
	source := apptest.NewRegistry(t, append(apptest.RegistryRecords(100), apptest.OddRegistryRecords()...))
	s := apptest.Start(t, "SLUICE_REGISTRY_URL="+source.URL)
	admin := s.Administrator(t)

	assert.Equal(t, "the servers kept", admin.Sync(object{}).Kept, 102)

	assert.Contains(t, admin.Get("/mcp-registry/sync").Body,
		`"record":103,"name":"com.example/misspelled"`, `"withdrawn":1`, `"without_remote":1`)
	b := browser.New(t, s).UseSession(admin)
	b.Open(upkeepPage, 200)
	b.WantText("com.example/misspelled", `Its status is "actve"`, "<b>websocket</b>")
	assert.Contains(t, s.RunCommand(t, 0, "registry", "sync", "--fetch", "--full"), "Skipped record 103 (com.example/misspelled)")
	s.Stop(t)
	assert.Contains(t, s.Log.String(), "a record of the registry was skipped", "com.example/socket")
}
