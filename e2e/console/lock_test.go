package console

import (
	"context"
	"testing"

	"github.com/jackc/pgx/v5"

	"sluice/internal/core/store/db"
	"sluice/internal/testkit"
	"sluice/internal/testkit/apptest"
	"sluice/internal/testkit/assert"
)

// heldLock is one of Sluice's advisory locks in the test's hands. It stops a request at a known step.
type heldLock struct {
	t        testing.TB
	instance *apptest.Instance
	tx       pgx.Tx
}

func holdLock(t testing.TB, s *apptest.Instance, name string) heldLock {
	t.Helper()
	conn, err := pgx.Connect(t.Context(), s.Setting("SLUICE_DATABASE_URL"))
	assert.NoError(t, err)
	t.Cleanup(func() { _ = conn.Close(context.Background()) })
	tx, err := conn.Begin(t.Context())
	assert.NoError(t, err)
	assert.NoError(t, db.New(tx).Lock(t.Context(), name))
	return heldLock{t, s, tx}
}

// awaitContender returns once a request waits for the lock.
func (l heldLock) awaitContender() {
	l.t.Helper()
	testkit.Eventually(l.t, "a request to wait for the lock", func() bool {
		return len(l.instance.Query(l.t, "SELECT pid::text FROM pg_stat_activity WHERE $1::int = ANY (pg_blocking_pids(pid))",
			l.tx.Conn().PgConn().PID())) > 0
	})
}

func (l heldLock) release() {
	l.t.Helper()
	assert.NoError(l.t, l.tx.Rollback(l.t.Context()))
}
