package e2e

import (
	"encoding/json"
	"slices"
	"testing"
)

// oddRecords has two servers to keep, and one record of each kind that is left out.
func oddRecords() []json.RawMessage {
	return []json.RawMessage{
		record("com.example/plain", nil),
		record("com.example/capital", nil, object{"status": "Active"}),
		record("com.example/misspelled", nil, object{"status": "actve"}),
		record("com.example/retired", nil, object{"status": "deprecated"}),
		record("com.example/local", object{"remotes": nil}),
		record("com.example/socket", object{"remotes": remotes("https://mcp.invalid/", object{"type": "<b>websocket</b>"})}),
	}
}

func TestASyncFromAFileAccountsForEveryRecord(t *testing.T) {
	t.Parallel()
	s := start(t)
	s.mirror(t, record("com.example/misspelled", nil))
	older := record("com.example/plain", object{"version": "0.9.0"}, object{"isLatest": false})

	printed := s.command(t, 0, "registry", "sync", "--file", writeFile(t, encode(object{"servers": append(oddRecords(), older)})))

	contains(t, printed,
		"Records read: 7. Servers kept: 2. Removed: 0. Bad records skipped: 2.",
		"Older versions and repeats: 1. Deleted or deprecated: 1. Without a remote on HTTPS: 1.",
		`Skipped record 3 (com.example/misspelled): Its status is "actve"`,
		`Skipped record 6 (com.example/socket): Its remote cannot be used. Its type is "<b>websocket</b>"`)
	mirrored := slices.Sorted(slices.Values(s.administrator(t).keys("source=registry")))
	equal(t, "the mirror", mirrored, []string{"com.example/capital", "com.example/misspelled", "com.example/plain"})
}

func TestASyncFromARegistrySaysWhatItSkipped(t *testing.T) {
	t.Parallel()
	source := newRegistry(t, append(records(100), oddRecords()...))
	s := start(t, "SLUICE_REGISTRY_URL="+source.URL)
	admin := s.administrator(t)

	equal(t, "the servers kept", admin.sync(object{}).Kept, 102)

	contains(t, admin.get("/mcp-registry/sync").Body, `"record":103,"name":"com.example/misspelled"`, `"withdrawn":1`, `"without_remote":1`)
	b := s.browser(t).become(admin)
	b.open(upkeepPage, 200)
	b.sees("com.example/misspelled", `Its status is "actve"`, "<b>websocket</b>")
	contains(t, s.command(t, 0, "registry", "sync", "--fetch", "--full"), "Skipped record 103 (com.example/misspelled)")
	s.stop(t)
	contains(t, s.log.String(), "a record of the registry was skipped", "com.example/socket")
}
