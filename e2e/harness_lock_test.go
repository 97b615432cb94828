package e2e

import (
	"context"
	"testing"

	"github.com/jackc/pgx/v5"

	"sluice/internal/core/store/db"
	"sluice/internal/testkit"
)

// heldLock is one of Sluice's advisory locks in the test's hands. It stops a request at a known step.
type heldLock struct {
	t        testing.TB
	instance *instance
	tx       pgx.Tx
}

func (s *instance) holdLock(t testing.TB, name string) heldLock {
	t.Helper()
	conn, err := pgx.Connect(t.Context(), s.setting("SLUICE_DATABASE_URL"))
	must(t, err)
	t.Cleanup(func() { _ = conn.Close(context.Background()) })
	tx, err := conn.Begin(t.Context())
	must(t, err)
	must(t, db.New(tx).Lock(t.Context(), name))
	return heldLock{t, s, tx}
}

// awaitContender returns once a request waits for the lock.
func (l heldLock) awaitContender() {
	l.t.Helper()
	testkit.Eventually(l.t, "a request to wait for the lock", func() bool {
		return len(l.instance.query(l.t, "SELECT pid::text FROM pg_stat_activity WHERE $1::int = ANY (pg_blocking_pids(pid))", l.tx.Conn().PgConn().PID())) > 0
	})
}

func (l heldLock) release() {
	l.t.Helper()
	must(l.t, l.tx.Rollback(l.t.Context()))
}
