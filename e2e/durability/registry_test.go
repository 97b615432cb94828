package durability

import (
	"encoding/json"
	"errors"
	"io/fs"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"sluice/internal/testkit"
	"sluice/internal/testkit/apptest"
	"sluice/internal/testkit/assert"
)

const curatedEntries = 177

func TestTheRealRegistryIsMirroredThroughACrash(t *testing.T) {
	t.Parallel()
	path := filepath.Join(testkit.Root(t), "..", "shared", "data", "registry-2025-12.json")
	sample, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		t.Skip("there is no sample of the registry at", path)
	}
	assert.NoError(t, err)
	s := mirrorThroughACrash(t, apptest.Decode[struct{ Servers []json.RawMessage }](t, sample).Servers, 473)
	assert.Contains(t, s.RunCommand(t, 0, "registry", "sync", "--file", path), "Records read: 2628. Servers kept: 473. Removed: 0.")
}

func TestASyncResumesAtItsPageAfterACrash(t *testing.T) {
	t.Parallel()
	mirrorThroughACrash(t, apptest.RegistryRecords(950), 950)
}

func mirrorThroughACrash(t *testing.T, all []json.RawMessage, want int) *apptest.Instance {
	source, halfWay := apptest.NewRegistry(t, all), make(chan struct{})
	source.Intercept = func(n int, _ http.ResponseWriter, r *http.Request) bool {
		if n == 6 {
			close(halfWay)
			<-r.Context().Done()
		}
		return n == 6
	}
	s := apptest.Start(t, "SLUICE_REGISTRY_URL="+source.URL)
	admin := s.Administrator(t)
	admin.Get("/mcp-registry/sync").Refused(404)
	begun := apptest.As[apptest.SyncState](admin.Post("/mcp-registry/sync", object{}), 202)
	testkit.Receive(t, "the sixth page to be asked for", halfWay)
	assert.Equal(t, "the sync that a second request gets",
		apptest.As[apptest.SyncState](admin.Post("/mcp-registry/sync", object{}), 202).ID, begun.ID)
	s.Kill()
	s.Start(t)

	assert.Equal(t, "the sync's end", admin.AwaitSync().Status, "succeeded")
	apptest.AwaitWorkflow(t, "registry-sync/"+begun.ID, "crashed")
	assert.Equal(t, "the first cursors", source.Asked("cursor")[:8], []string{"", "100", "200", "300", "400", "500", "500", "600"})
	assert.Equal(t, "the servers mirrored", admin.SearchCatalog("").RegistryTotal, want)
	keys := admin.CatalogKeys("")
	assert.Equal(t, "the list's start", keys[:curatedEntries], admin.CatalogKeys("source=curated"))
	assert.Equal(t, "rows, and different rows", []int{len(keys), len(slices.Compact(slices.Sorted(slices.Values(keys))))},
		[]int{curatedEntries + want, curatedEntries + want})
	return s
}
