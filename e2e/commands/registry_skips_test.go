package commands

import (
	"slices"
	"testing"

	"sluice/internal/testkit/apptest"
	"sluice/internal/testkit/assert"
)

func TestASyncFromAFileAccountsForEveryRecord(t *testing.T) {
	t.Parallel()
	s := apptest.Start(t)
	s.Mirror(t, apptest.RegistryRecord("com.example/misspelled", nil))
	older := apptest.RegistryRecord("com.example/plain", object{"version": "0.9.0"}, object{"isLatest": false})

	printed := s.RunCommand(t, 0, "registry", "sync", "--file",
		apptest.WriteRegistryFile(t, apptest.Encode(object{"servers": append(apptest.OddRegistryRecords(), older)})))

	assert.Contains(t, printed,
		"Records read: 7. Servers kept: 2. Removed: 0. Bad records skipped: 2.",
		"Older versions and repeats: 1. Deleted or deprecated: 1. Without a remote on HTTPS: 1.",
		`Skipped record 3 (com.example/misspelled): Its status is "actve"`,
		`Skipped record 6 (com.example/socket): Its remote cannot be used. Its type is "<b>websocket</b>"`)
	mirrored := slices.Sorted(slices.Values(s.Administrator(t).CatalogKeys("source=registry")))
	assert.Equal(t, "the mirror", mirrored, []string{"com.example/capital", "com.example/misspelled", "com.example/plain"})
}
