package e2e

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
)

const curatedEntries = 177

func TestTheRealRegistryIsMirroredThroughACrash(t *testing.T) {
	t.Parallel()
	path := filepath.Join(testkit.Root(t), "..", "shared", "data", "registry-2025-12.json")
	sample, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		t.Skip("there is no sample of the registry at", path)
	}
	must(t, err)
	s := mirrorThroughACrash(t, decode[struct{ Servers []json.RawMessage }](t, sample).Servers, 473)
	contains(t, s.command(t, 0, "registry", "sync", "--file", path), "Records read: 2628. Servers kept: 473. Removed: 0.")
}

func TestASyncResumesAtItsPageAfterACrash(t *testing.T) {
	t.Parallel()
	mirrorThroughACrash(t, records(950), 950)
}

func mirrorThroughACrash(t *testing.T, all []json.RawMessage, want int) *instance {
	source, halfWay := newRegistry(t, all), make(chan struct{})
	source.intercept = func(n int, _ http.ResponseWriter, r *http.Request) bool {
		if n == 6 {
			close(halfWay)
			<-r.Context().Done()
		}
		return n == 6
	}
	s := start(t, "SLUICE_REGISTRY_URL="+source.URL)
	admin := s.administrator(t)
	admin.get("/mcp-registry/sync").refused(404)
	begun := as[syncState](admin.post("/mcp-registry/sync", object{}), 202)
	receive(t, "the sixth page to be asked for", halfWay)
	equal(t, "the sync that a second request gets", as[syncState](admin.post("/mcp-registry/sync", object{}), 202).ID, begun.ID)
	s.kill()
	s.run(t)

	equal(t, "the sync's end", admin.synced().Status, "succeeded")
	finished(t, "registry-sync/"+begun.ID, "crashed")
	equal(t, "the first cursors", source.asked("cursor")[:8], []string{"", "100", "200", "300", "400", "500", "500", "600"})
	equal(t, "the servers mirrored", admin.search("").RegistryTotal, want)
	keys := admin.keys("")
	equal(t, "the list's start", keys[:curatedEntries], admin.keys("source=curated"))
	equal(t, "rows, and different rows", []int{len(keys), len(slices.Compact(slices.Sorted(slices.Values(keys))))}, []int{curatedEntries + want, curatedEntries + want})
	return s
}

func TestLaterSyncsReadOnlyWhatHasChanged(t *testing.T) {
	t.Parallel()
	var all []json.RawMessage
	for _, name := range []string{"kept", "renamed", "deleted", "deprecated", "local", "vanished", "damaged"} {
		all = append(all, record("com.example/"+name, nil))
	}
	source := newRegistry(t, append(all, record("com.example/retired", nil, object{"status": "deprecated"}),
		record("com.example/plain", object{"remotes": remotes("http://mcp.invalid/")}), json.RawMessage(`"nonsense"`)))
	s := start(t, "SLUICE_REGISTRY_URL="+source.URL+"/v0.1/servers/")
	admin := s.administrator(t)
	mirrors := func(names ...string) {
		t.Helper()
		for i := range names {
			names[i] = "com.example/" + names[i]
		}
		equal(t, "the mirror", slices.Sorted(slices.Values(admin.keys("source=registry"))), names)
		equal(t, "its count", admin.search("").RegistryTotal, len(names))
	}
	equal(t, "the requests before anyone asks", len(source.asked("cursor")), 0)
	finished(t, s.runNow(t, "KeepMirrored"), "plain")
	state := admin.synced()
	equal(t, "the first sync", state, syncState{ID: state.ID, Status: "succeeded", Full: true, Pages: 1, Kept: 7, Skipped: 1})
	equal(t, "updated_since", source.asked("updated_since"), []string{""})

	source.change(func() {
		source.records = []json.RawMessage{
			all[0], record("com.example/added", nil, justNow()),
			record("com.example/renamed", object{"title": "Better", "version": "2.0.0"}, justNow()),
			record("com.example/deleted", nil, justNow(object{"status": "deleted"})),
			record("com.example/deprecated", nil, justNow(object{"status": "deprecated"})),
			record("com.example/local", object{"remotes": nil}, justNow()),
			record("com.example/damaged", object{"description": 7}, justNow()),
		}
	})
	state = admin.sync(object{})
	equal(t, "the second sync", state, syncState{ID: state.ID, Status: "succeeded", Pages: 1, Kept: 2, Skipped: 1, Removed: 3})
	equal(t, "updated_since", source.asked("updated_since"), []string{"2025-01-01T00:00:00Z"})
	equal(t, "the new name", admin.entry("com.example/renamed").Name, "Better")
	mirrors("added", "damaged", "kept", "renamed", "vanished")

	admin.sync(object{"full": true})
	mirrors("added", "damaged", "kept", "renamed")
}

func TestASyncBacksOffAndPrunesOnlyAfterACompleteWalk(t *testing.T) {
	t.Parallel()
	source := newRegistry(t, records(150))
	answer := func(statuses map[int]int) {
		source.change(func() {
			source.queries, source.intercept = nil, func(n int, w http.ResponseWriter, _ *http.Request) bool {
				if statuses[n] != 0 {
					w.Header().Set("Retry-After", "1")
					w.WriteHeader(statuses[n])
				}
				return statuses[n] != 0
			}
		})
	}
	admin := start(t, "SLUICE_REGISTRY_URL="+source.URL).administrator(t)
	answer(map[int]int{2: 429, 3: 503})
	state := admin.sync(object{})
	finished(t, "registry-sync/"+state.ID, "retried")
	equal(t, "the cursors", source.asked("cursor"), []string{"", "100", "100", "100"})
	equal(t, "the servers kept", state.Kept, 150)

	source.change(func() { source.records = source.records[10:] })
	answer(map[int]int{2: 404})
	state = admin.sync(object{"full": true})
	contains(t, state.Status+state.Error, "failed", "404")
	equal(t, "the servers after half a walk", admin.search("").RegistryTotal, 150)

	answer(nil)
	equal(t, "the servers pruned", admin.sync(object{"full": true}).Removed, 10)
	source.change(func() { source.records = []json.RawMessage{} })
	admin.sync(object{"full": true})
	equal(t, "the servers after a registry has lost its data", admin.search("").RegistryTotal, 140)
}

func TestAMirrorTravelsByFileToADeploymentWithNoNetwork(t *testing.T) {
	t.Parallel()
	templated := record("com.example/wiki", object{"title": "Żółw", "remotes": remotes("https://{team}.mcp.invalid/", object{
		"type": "sse", "headers": []object{{"name": "X-Key", "isRequired": true}},
	})})
	source := newRegistry(t, append(records(120), templated))
	online, offline := start(t), start(t)
	online.administrator(t).post("/mcp-registry/sync", object{}).refused(409, "SLUICE_REGISTRY_URL")
	file := filepath.Join(t.TempDir(), "mirror.json")
	contains(t, online.command(t, 1, "registry", "export", file), "empty")
	contains(t, online.command(t, 0, "registry", "sync", "--fetch", "--registry-url", source.URL), "from page 1", "Servers kept: 121")
	online.command(t, 0, "registry", "export", file)

	offline.mirror(t, record("com.example/old", nil))
	contains(t, offline.command(t, 0, "registry", "sync", "--file", file), "Servers kept: 121. Removed: 1.")
	admin := offline.administrator(t)
	equal(t, "the keys", admin.keys(""), online.administrator(t).keys(""))
	equal(t, "an entry", admin.entry("com.example/wiki"), online.administrator(t).entry("com.example/wiki"))

	whole, err := os.ReadFile(file)
	must(t, err)
	for content, cause := range map[string]string{string(whole[:len(whole)/2]): "cut short", "": "cut short", "<html>": "not JSON", `{"items":[]}`: "not a registry's list"} {
		contains(t, offline.command(t, 1, "registry", "sync", "--file", writeFile(t, content)), cause)
	}
	onePage := encode(object{"servers": records(1), "metadata": object{"nextCursor": "more"}})
	contains(t, offline.command(t, 0, "registry", "sync", "--file", writeFile(t, "\uFEFF"+onePage)), "further page")
	equal(t, "the servers after those files", admin.search("").RegistryTotal, 121)

	// This is what a fetch leaves that was interrupted for want of a network.
	offline.query(t, "INSERT INTO registry_syncs (id, status, origin, due_at) VALUES (gen_random_uuid(), 'running', $1, now() + interval '1 hour')", source.URL)
	later := encode(object{"servers": []json.RawMessage{record("com.example/wiki", nil, object{"status": "deleted"})}})
	contains(t, offline.command(t, 0, "registry", "sync", "--file", writeFile(t, string(whole)+later)), "Servers kept: 120. Removed: 1.")
}
