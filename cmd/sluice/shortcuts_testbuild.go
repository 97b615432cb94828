//go:build testbuild

package main

import (
	"os"
	"time"

	"sluice/internal/app"
)

// testShortcuts are those of the builds that the end-to-end tests run. Never release a build with this tag.
func testShortcuts() app.TestShortcuts {
	// A value that is missing does not parse, and gives zero, which stands for the default.
	lease, _ := time.ParseDuration(os.Getenv("SLUICE_TEST_LEASE"))
	return app.TestShortcuts{WeakHashes: true, Lease: lease}
}
