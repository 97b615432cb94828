package commands

import (
	"testing"

	"sluice/internal/testkit"
	"sluice/internal/testkit/apptest"
)

// awaitDisconnected waits until Postgres has noticed that every process of the deployment is gone.
func awaitDisconnected(t testing.TB, s *apptest.Instance) {
	t.Helper()
	const others = `SELECT pid::text FROM pg_stat_activity
		WHERE datname = current_database() AND backend_type = 'client backend' AND pid <> pg_backend_pid()`
	testkit.Eventually(t, "the sessions in Postgres to end", func() bool { return len(s.Query(t, others)) == 0 })
}
